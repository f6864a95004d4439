// The one quiz that release 0.2.0 kept in the browser's local storage. It becomes an entry of the library.

import { placed } from "./following.js";
import { hashOf, makeItem } from "./item.js";
import { entries, flush } from "./keeping.js";
import { create } from "./library.js";
import { fitting, spanIn } from "./quiz-file.js";
import { EMPTY_QUIZ, isEmpty, retyped } from "./quiz.js";
import { fieldsOf, homeOf } from "./records.js";

const KEY = "quinductor";

function itemOf(old, text) {
  const [fields, span] = [fieldsOf(old), spanIn(text, old.span)];
  const home = span && !old.stale ? homeOf(text, fields.sentence, span) : null;
  const made = old.anchor.quote ?? fields.answer;
  const marks = { ticked: Boolean(old.ticked), touched: Boolean(old.touched), drift: old.stale ? "gone" : "" };
  return makeItem({ ...fields, ...marks, span, home, spanAnswer: old.touched ? made : fields.answer });
}

function traceOf(key, text) {
  const [question, answer, sentence] = JSON.parse(key);
  return placed(makeItem({ question, answer, sentence }), text);
}

function converted(stored) {
  const old = JSON.parse(stored);
  if (old.format !== 1 || typeof old.text !== "string" || typeof old.draft !== "string") throw new TypeError(KEY);
  const items = old.questions.map((one) => itemOf(one, old.text));
  const removed = old.removed.map((key) => traceOf(key, old.text));
  const quiz = { ...EMPTY_QUIZ, ...fitting(old, EMPTY_QUIZ), items, removed };
  return { quiz: { ...quiz, ...retyped(quiz, old.draft || old.text) }, view: old.view === "review" ? "" : "text" };
}

export const discardReleased = () => localStorage.removeItem(KEY);

/** Move the quiz into the library, and give its `id` and `view`. What cannot be read stays, and gives an error. */
export async function adoptReleased() {
  let stored = null;
  try {
    stored = localStorage.getItem(KEY);
  } catch {
    // The storage is off.
  }
  if (stored === null) return null;
  const { quiz, view } = converted(stored);
  // Tabs that open together give it the same id.
  const id = `first${hashOf(stored)}`;
  if (!isEmpty(quiz) && !entries.has(id)) create(quiz, id);
  if (await flush()) discardReleased();
  return entries.has(id) ? { id, view } : null;
}
