// What this tab shows, beside the library: its address, its dialog and its notices.

import { newId } from "./model/item.js";

const NEWS_MILLISECONDS = 8000;

/** `view` is "library", or one of the quiz `id`: "text", "practice" or "" for its questions. */
export const screen = { view: "library", id: null, current: null, tab: "", dialog: null };
export const notices = { news: null, problem: null, work: null };

let [painter, painting, fading] = [() => {}, false, null];

export const paintWith = (paint) => (painter = paint);

/** Draw the page now, so that the caller can go on to move the focus. */
export function redraw(values) {
  Object.assign(screen, values);
  if (painting) return queueMicrotask(redraw);
  painting = true;
  try {
    painter();
  } finally {
    painting = false;
  }
}

export const focus = (selector) => document.querySelector(selector)?.focus();

export const addressOf = (id, view = "") => (id ? `#quiz/${id}${view && `/${view}`}` : "#library");

/** Show what the address names. */
export function arrive() {
  if (location.hash === "#new") history.replaceState(null, "", addressOf(newId(), "text"));
  const [, id = null, view = id ? "" : "library"] = location.hash.match(/^#quiz\/(\w+)(?:\/(text|practice))?$/) ?? [];
  if (id === screen.id && view === screen.view) return;
  Object.assign(notices, { news: null, problem: null });
  redraw({ id, view, current: null, tab: "", dialog: null });
  document.querySelector("main").scrollTop = 0;
  focus("[data-start]");
}

export function go(id, view, how = "pushState") {
  if (location.hash !== addressOf(id, view)) history[how](null, "", addressOf(id, view));
  arrive();
}

/** Set or, with null, close one of the notices. */
export function notify(values) {
  Object.assign(notices, values);
  redraw();
}

export function openDialog(name, given) {
  notices.news = null;
  redraw({ dialog: { name, ...given } });
}

/** Report what was done. `actions` maps a button's label to what it does. */
export function tell(words, actions = {}) {
  clearTimeout(fading);
  if (!Object.keys(actions).length) fading = setTimeout(() => notify({ news: null }), NEWS_MILLISECONDS);
  notify({ news: { words, actions } });
}

/** Report a problem, which stays until it is closed. `command` is one to copy. */
export const warn = (words, { actions = {}, command } = {}) => notify({ problem: { words, actions, command } });

/** Run one task at a time, which the user can cancel, and show its failure. It gets a `signal` and a `report`. */
export async function working(words, task) {
  notices.work?.cancel();
  const control = new AbortController();
  const work = { words, share: 0, cancel: () => control.abort() };
  const report = (share) => {
    work.share = Math.max(work.share, share);
    redraw();
  };
  notify({ work, news: null, problem: null });
  try {
    await task({ signal: control.signal, report });
  } catch (error) {
    if (!control.signal.aborted) warn(error.message, { command: error.command });
  }
  if (notices.work === work) notify({ work: null });
}
