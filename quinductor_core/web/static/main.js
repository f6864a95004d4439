// Starts the page.

import { copyTitle, listenForFiles } from "./actions/files.js";
import { listenForUndoKeys } from "./actions/undoing.js";
import { listeners, startKeeping } from "./model/keeping.js";
import { draftOf, listed, set } from "./model/library.js";
import { adoptReleased, discardReleased } from "./model/released.js";
import { addressOf, arrive, go, paintWith, redraw, screen, warn } from "./screen.js";
import { connect, loadWords } from "./server.js";
import { render } from "./vendor/preact.js";
import { App, LANGUAGE_KEY } from "./views/app.js";
import { el } from "./views/elements.js";
import { say } from "./words.js";

/** When a click takes its button away, the second click of a double one must not press what comes in its place. */
function guardDoubleClicks() {
  let first = null;
  const onClick = (event) => {
    const control = event.target.closest("button, a");
    if (event.detail < 2) first = control;
    if (event.detail < 2 || !control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true });
}

function wantedLanguages() {
  try {
    return [localStorage.getItem(LANGUAGE_KEY) ?? "", ...navigator.languages];
  } catch {
    return navigator.languages;
  }
}

/** What goes wrong before the page is shown is told once it is. */
let early = [];
const report = (...problem) => (early ? early.push(problem) : warn(...problem));

Object.assign(listeners, {
  changed: () => redraw(),
  failed: () => report(say("storage_failed")),
  forked(id, copy) {
    set(copy, { title: copyTitle(draftOf(copy)) });
    if (screen.id === id) go(copy, screen.view, "replaceState");
    report(say("two_tabs"));
  },
});

await Promise.all([connect(), loadWords(wantedLanguages())]).catch((error) => {
  render(el("p.column", { role: "alert" }, error.message), document.getElementById("app"));
  throw error;
});
await startKeeping();
const released = await adoptReleased().catch(() => {
  report(say("released_unreadable"), { actions: { [say("erase")]: discardReleased } });
});
if (!location.hash) {
  const usual = listed().some(({ deleted }) => !deleted) ? addressOf() : "#new";
  history.replaceState(null, "", released ? addressOf(released.id, released.view) : usual);
}
paintWith(() => render(el(App), document.getElementById("app")));
addEventListener("hashchange", arrive);
arrive();
redraw();
early.forEach((problem) => warn(...problem));
early = null;
listenForFiles();
listenForUndoKeys();
guardDoubleClicks();
