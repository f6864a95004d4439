// The quizzes, each with its history. Every change of one goes through here.

import { recorded, travelled } from "./history.js";
import { newId } from "./item.js";
import { entries, put } from "./keeping.js";
import { EMPTY_QUIZ, isEmpty, settled } from "./quiz.js";

/** Keystrokes in one field make one step, until a pause of this length. */
const PAUSE_MILLISECONDS = 1500;
let typing = {};

const entryOf = (id) => entries.get(id) ?? { id, deleted: false, quiz: EMPTY_QUIZ, past: [], future: [] };

/** Give a quiz whose items have yet to follow its text. That is quick, and enough for all but the items. */
export const draftOf = (id) => entryOf(id).quiz;

export const quizOf = (id) => settled(draftOf(id));

export const listed = () =>
  [...entries.values()].filter(({ quiz }) => !isEmpty(quiz)).sort((one, other) => other.updated - one.updated);

export const create = (values, id = newId()) =>
  put({ ...entryOf(id), quiz: { ...EMPTY_QUIZ, ...values }, updated: Date.now() });

function record(id, quiz, field) {
  const [entry, now] = [entryOf(id), Date.now()];
  const goesOn = field && typing.field === field && typing.stamp === entry.stamp;
  const history = recorded(entry, quiz, goesOn && now - entry.updated < PAUSE_MILLISECONDS);
  if (!history) return;
  put({ ...entry, ...history, updated: now });
  typing = { field, stamp: entries.get(id).stamp };
}

/** Set values that do not depend on the items. `field` names what is being typed in. */
export const set = (id, values, field) => record(id, { ...draftOf(id), ...values }, field);

/** Set the values that `work` gives for the quiz as it is now. */
export const change = (id, work, field) => record(id, { ...quizOf(id), ...work(quizOf(id)) }, field);

export const endTyping = () => (typing = {});

export const canTravel = (id, direction) => entryOf(id)[direction].length > 0;

/** Undo, with the `direction` "past", or redo, with "future". */
export const travel = (id, direction) =>
  put({ ...entryOf(id), ...travelled(entryOf(id), direction), updated: Date.now() });

export const setDeleted = (id, deleted) => entries.has(id) && put({ ...entryOf(id), deleted });
