// The teacher's work, kept in the browser's storage so that it survives a reload.

import { tell, warn } from "./notices.js";

const KEY = "quinductor";
const FORMAT = 1;

/** `draft` is what the text box holds, and `text` is what the questions point into. */
export const blank = () => ({
  view: "compose",
  draft: "",
  chosenLanguage: "",
  count: "10",
  title: "",
  text: "",
  language: "",
  multiple: false,
  questions: [],
  removed: [],
});

export const state = blank();
const listeners = [];
// While the storage holds what this release cannot read, nothing is written over it.
let foreign = false;
let warnedOfFailure = false;
let edits = 0;

export const onChange = (listener) => listeners.push(listener);

const announce = () => listeners.forEach((listener) => listener());

/** Store the state without drawing it again, as typing needs. */
export function save() {
  edits++;
  if (foreign) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, ...state }));
    warnedOfFailure = false;
  } catch {
    if (!warnedOfFailure)
      warn("This browser’s storage is full or off, so a reload would lose your work. Export it first.");
    warnedOfFailure = true;
  }
}

export function change(values = {}) {
  Object.assign(state, values);
  save();
  announce();
}

/** Make a change, and offer to take it back. The offer asks first if that would lose later edits. */
export function changeUndoably(values, words) {
  const earlier = structuredClone(Object.fromEntries(Object.keys(values).map((key) => [key, state[key]])));
  change(values);
  const seen = edits;
  const undo = () => (edits === seen || confirm("This also undoes your later changes. Go on?")) && change(earlier);
  tell(words, { Undo: undo, Close() {} });
}

const kind = (value) => Object.prototype.toString.call(value);
const shaped = (value, model) => Object.keys(model).every((key) => kind(value?.[key]) === kind(model[key]));

function parsed(stored) {
  const question = { question: "", answer: "", sentence: "", distractors: [], anchor: {} };
  try {
    const { format, ...values } = JSON.parse(stored);
    const sound =
      format === FORMAT && shaped(values, blank()) && values.questions.every((one) => shaped(one, question));
    return sound ? values : null;
  } catch {
    return null;
  }
}

function take(stored) {
  const values = stored === null ? blank() : parsed(stored);
  foreign = values === null;
  if (foreign) {
    const discard = () => {
      foreign = false;
      save();
    };
    warn(
      "The quiz stored in this browser is from a later Quinductor, or damaged. Upgrade to open it. " +
        "Until you discard it, new work is not stored.",
      { "Discard it": discard },
    );
  }
  Object.assign(state, values);
  edits++;
  announce();
}

/** Take up the stored work, and follow what other tabs do to it. */
export function restore() {
  addEventListener("storage", (event) => event.key === KEY && take(event.newValue));
  let stored = null;
  try {
    stored = localStorage.getItem(KEY);
  } catch {
    // The first save says that the storage is off.
  }
  take(stored);
}
