// Undo and redo. A quiz has its own history, and the library has one of what this tab did to its list.

import { canTravel, draftOf, quizOf, travel } from "../model/library.js";
import { go, redraw, screen, tell } from "../screen.js";
import { say } from "../words.js";
import { cardSelector } from "./editing.js";

const deeds = { past: [], future: [] };

/** Do something to the library. `deed` has a function to do it, `future`, and one to undo it, `past`. */
export function doInLibrary(deed) {
  Object.assign(deeds, { past: [...deeds.past, deed], future: [] });
  deed.future();
}

export function canStep(direction) {
  if (screen.view === "library") return deeds[direction].length > 0;
  return screen.view !== "practice" && canTravel(screen.id, direction);
}

function stepQuiz(id, direction) {
  const before = draftOf(id);
  travel(id, direction);
  const now = draftOf(id);
  if (now.items === before.items || !now.language) return;
  go(id, "", "replaceState");
  const old = new Set(before.items.map((item) => JSON.stringify(item)));
  const changed = quizOf(id).items.find((item) => !old.has(JSON.stringify(item)));
  if (!changed) return;
  redraw({ current: changed.id });
  document.querySelector(cardSelector(changed))?.scrollIntoView({ block: "nearest" });
}

/** Undo, with the `direction` "past", or redo, with "future". */
export function step(direction) {
  if (!canStep(direction)) return;
  if (screen.view === "library") {
    const deed = deeds[direction].pop();
    deeds[direction === "past" ? "future" : "past"].push(deed);
    deed[direction]();
  } else {
    stepQuiz(screen.id, direction);
  }
  tell(say(direction === "past" ? "undone" : "redone"));
}

/** A field such as the search box is no part of a quiz, and keeps the browser's own undo. */
const isScratch = (target) => screen.dialog || screen.view === "practice" || target.matches?.("[data-scratch]");

export function listenForUndoKeys() {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing || isScratch(event.target)) return;
    // On a keyboard with another script, the key's place counts.
    const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : { KeyZ: "z", KeyY: "y" }[event.code];
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    step(key === "z" && !event.shiftKey ? "past" : "future");
  });
  // The browser's own undo, from its menu or from a scratch field, would reach into the field that was last typed in.
  addEventListener("beforeinput", (event) => {
    const direction = { historyUndo: "past", historyRedo: "future" }[event.inputType];
    if (!direction || event.target.matches("[data-scratch], dialog *, #practice *")) return;
    event.preventDefault();
    if (event.target === document.activeElement) step(direction);
  });
}
