// An item as the page keeps it. Items are never changed in place, so that a quiz's history can share them.

import { folded, nearest, sentenceAround, textAt, wholeWords, within } from "./spans.js";

export const BLANK = "_____";
export const ABOUT_ONE_FACT = ["question", "gap", "truefalse", "term"];
export const IN_PARTS = ["matching", "ordering"];
/** Under these, the chance that a teacher keeps an item, or else the chance that it is valid, is doubtful. */
const [LEAST_WORTH, LEAST_SCORE] = [0.25, 0.5];

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

const EMPTY = {
  type: "question",
  // Of a matching or ordering item, this is the instruction alone.
  question: "",
  answer: "",
  distractors: [],
  // The right wordings beside the answer itself.
  accepted: [],
  parts: [],
  sentence: "",
  // The teacher's own items have neither.
  score: null,
  worth: null,
  template: "",
  references: [],
  // Where the text has `spanAnswer`, and where it has the sentence. Either is null if it has not.
  span: null,
  home: null,
  spanAnswer: "",
  // The answer that the distractors were chosen for.
  vettedAnswer: "",
  // "changed" or "gone", from an edit of its sentence until the teacher has looked at it.
  drift: "",
  ticked: true,
  // Whether the teacher has worked on it, and whether they have judged it.
  touched: false,
  approved: false,
};

export function makeItem(fields) {
  const answer = fields.answer ?? "";
  return { ...EMPTY, id: newId(), spanAnswer: answer, vettedAnswer: answer, ...fields };
}

/** Give a number that a text always gets, and another text seldom. */
export const hashOf = (text) => [...text].reduce((sum, one) => (Math.imul(sum, 31) + one.codePointAt(0)) >>> 0, 0);

/** Tell whether an item's answer is a phrase, which can be typed or have wrong answers beside it. */
export const hasPhrase = ({ type }) => type !== "truefalse" && !IN_PARTS.includes(type);

export const filledParts = ({ type, parts }) =>
  parts.filter(({ text, match }) => text.trim() && (type === "ordering" || match.trim()));

export function isComplete(item) {
  if (!item.question.trim() || (item.type === "gap" && item.question.match(/_{3,}/g)?.length !== 1)) return false;
  return IN_PARTS.includes(item.type) ? filledParts(item).length > 1 : Boolean(item.answer.trim());
}

/** The items that go into the quiz. */
export const included = (items) => items.filter((item) => item.ticked && isComplete(item));

/** Give an item's `span`, `home` and `sentence` for the answer that it has now. */
export function placeOf(item, text) {
  const { span, home, sentence } = item;
  if (!hasPhrase(item) || folded(item.answer) === folded(item.spanAnswer)) return { span, home, sentence };
  const [found, at] = [wholeWords(text, item.answer), (span ?? home)?.start ?? 0];
  const atHome = found.filter((one) => home && within(one, home));
  if (atHome.length || !found.length) return { span: nearest(atHome, at), home, sentence };
  const elsewhere = nearest(found, at);
  const around = sentenceAround(text, elsewhere);
  return { span: elsewhere, home: around, sentence: textAt(text, around) };
}

/** Give the keys of what the teacher should know about an item. */
export function flagsOf(item, text, multiple) {
  if (!item.ticked) return [];
  if (!isComplete(item)) return [item.type === "gap" && item.answer.trim() ? "flag_blank" : "flag_incomplete"];
  const changed = hasPhrase(item) && item.vettedAnswer && folded(item.answer) !== folded(item.vettedAnswer);
  const flags = {
    flag_gone: item.drift === "gone",
    flag_changed: item.drift === "changed",
    flag_not_in_text: changed && !item.drift && !placeOf(item, text).span,
    flag_options: changed && multiple && item.distractors.length,
    flag_doubtful: !item.approved && (item.worth === null ? (item.score ?? 1) < LEAST_SCORE : item.worth < LEAST_WORTH),
  };
  return Object.keys(flags).filter((key) => flags[key]);
}

/** Give what is remembered of an item that has left the quiz, so that it stays away. */
export function traceOf({ type, question, sentence, span, home, spanAnswer }) {
  return makeItem({ type, question, sentence, span, home, answer: spanAnswer });
}
