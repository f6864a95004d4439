// A quiz: one value, which is replaced at each change.

import { moved } from "./following.js";

export const EMPTY_QUIZ = {
  title: "",
  text: "",
  // While the text is being edited, the one that the items still point into.
  basis: null,
  // What is asked for: a language or "" to detect it, a number or "" for all, and the kinds.
  chosenLanguage: "",
  count: "10",
  types: ["mixed"],
  // The items' language. It is empty until they have been made.
  language: "",
  multiple: true,
  seed: 0,
  items: [],
  // The traces of the items that are not to come back.
  removed: [],
};

export const isEmpty = ({ title, text, items }) => !title && !text && !items.length;

/** Give the values that put another text in a quiz. Its items follow when they are next looked at. */
export function retyped(quiz, text) {
  const basis = quiz.basis ?? (quiz.items.length || quiz.removed.length ? quiz.text : null);
  return { text, basis: basis === text ? null : basis };
}

const known = new WeakMap();

/** Give a quiz whose items point into its text as it is now. */
export function settled(quiz) {
  if (quiz.basis === null) return quiz;
  if (!known.has(quiz)) {
    const [items, removed] = [quiz.items, quiz.removed].map((list) => moved(list, quiz.basis, quiz.text));
    known.set(quiz, { ...quiz, basis: null, items, removed });
  }
  return known.get(quiz);
}
