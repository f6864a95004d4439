// Messages at the foot of the page: news that fades, problems that stay, and work in progress.

import { byId, element } from "./dom.js";

const NEWS_MILLISECONDS = 6000;
let fading;
let running;

/** An open dialog covers the page and makes it inert, so the notices go with it. */
function keepOnTop() {
  const [notices, top] = [document.querySelector(".notices"), document.querySelector("dialog[open]") ?? document.body];
  if (notices.parentElement !== top) top.append(notices);
}

function show(box, words, actions, className = "") {
  keepOnTop();
  const buttons = Object.entries(actions).map(([label, action]) => {
    const onclick = () => {
      box.replaceChildren();
      action();
    };
    return element("button", { onclick }, label);
  });
  box.className = className;
  box.replaceChildren(element("span", {}, words), ...buttons);
}

/** Report what was done. `actions` maps a button's label to what it does. */
export function tell(words, actions = {}) {
  clearTimeout(fading);
  show(byId("news"), words, actions);
  if (!Object.keys(actions).length) fading = setTimeout(() => byId("news").replaceChildren(), NEWS_MILLISECONDS);
}

export function warn(words, actions = {}) {
  show(byId("problem"), words, { ...actions, Close() {} });
}

export const cancelWork = () => running?.abort();

/** Run one task at a time, which the user can cancel, and show its failure. */
export async function working(words, task) {
  cancelWork();
  const own = (running = new AbortController());
  clearTimeout(fading);
  byId("problem").replaceChildren();
  show(byId("news"), words, { Cancel: () => own.abort() }, "busy");
  try {
    await task(own.signal);
  } catch (error) {
    if (!own.signal.aborted) warn(error.message);
  }
  if (running === own && byId("news").className === "busy") byId("news").replaceChildren();
}

export function openDialog(id) {
  const dialog = byId(id);
  if (byId("news").className !== "busy") byId("news").replaceChildren();
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.onclose = keepOnTop;
  dialog.showModal();
}
