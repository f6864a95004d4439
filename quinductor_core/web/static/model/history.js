// A quiz's history. A step holds only what differs, so that a keystroke in a long text is small to store.

import { sharedEnds } from "./spans.js";

const MOST_STEPS = 500;

const spliceable = (one, other) =>
  (typeof one === "string" && typeof other === "string") || (Array.isArray(one) && Array.isArray(other));

/** Give the step that leads from one quiz to another, or null if they are the same. */
function stepBetween(from, to) {
  const edits = Object.keys(to).flatMap((key) => {
    const [old, value] = [from[key], to[key]];
    if (old === value) return [];
    if (!spliceable(old, value)) return [[key, { value }]];
    const { head, tail } = sharedEnds(old, value);
    const same = head === old.length && head === value.length;
    return same ? [] : [[key, { head, tail, middle: value.slice(head, value.length - tail) }]];
  });
  return edits.length ? Object.fromEntries(edits) : null;
}

function after(quiz, step) {
  const edited = (old, { value, head, tail, middle }) =>
    middle === undefined ? value : old.slice(0, head).concat(middle, old.slice(old.length - tail));
  const values = Object.entries(step).map(([key, edit]) => [key, edited(quiz[key], edit)]);
  return { ...quiz, ...Object.fromEntries(values) };
}

/** Give a history that has gone on to `quiz`, or null if nothing changed. With `join`, its last step grows. */
export function recorded({ quiz: old, past }, quiz, join) {
  if (!stepBetween(old, quiz)) return null;
  const [start, earlier] = join && past.length ? [after(old, past.at(-1)), past.slice(0, -1)] : [old, past];
  return { quiz, past: [...earlier, stepBetween(quiz, start) ?? {}].slice(-MOST_STEPS), future: [] };
}

/** Give a history one step on, in the `direction` "past" or "future". */
export function travelled(history, direction) {
  const [steps, other] = [history[direction], direction === "past" ? "future" : "past"];
  const quiz = after(history.quiz, steps.at(-1));
  return { quiz, [direction]: steps.slice(0, -1), [other]: [...history[other], stepBetween(quiz, history.quiz) ?? {}] };
}
