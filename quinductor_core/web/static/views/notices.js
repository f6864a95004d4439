// The foot of the page, or of its dialog. It has room of its own, so no notice covers anything.

import { keepingState } from "../model/keeping.js";
import { notices, notify } from "../screen.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { say } from "../words.js";
import { button, el, iconButton } from "./elements.js";

function notice(name) {
  if (!notices[name]) return null;
  const { words, actions, command } = notices[name];
  const close = () => notify({ [name]: null });
  const act = (action) => () => {
    close();
    action();
  };
  return [
    el("span.fill", null, words, command && el("code", { dir: "ltr" }, command)),
    Object.entries(actions).map(([label, action]) => button(".quiet", act(action), label)),
    name === "problem" && iconButton("", "cross", say("close"), close),
  ];
}

function progress({ words, share, cancel }) {
  const bar = el("progress", { key: share > 0, ...(share > 0 && { value: share }), "aria-label": words });
  return [el("span", null, words), bar, button("#cancel.quiet", cancel, say("cancel"))];
}

export function Notices({ inDialog }) {
  const state = keepingState();
  return el(
    inDialog ? "div.notices" : "footer.notices",
    null,
    el("div#problem", { role: "alert" }, notice("problem")),
    el(
      "div.status",
      null,
      el("div#news", { role: "status" }, notices.work ? progress(notices.work) : notice("news")),
      !inDialog && el("span#kept.note", { "data-state": state }, say(state === "saving" ? "saved" : state)),
    ),
  );
}

/** A modal dialog, which gives the focus back when it closes. */
export function Dialog({ id, title, close, children }) {
  const box = useRef();
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog.showModal();
    dialog.querySelector(".content :is(button, input)")?.focus();
    return () => dialog.close();
  }, []);
  const onCancel = (event) => event.target === box.current && close();
  return el(
    "dialog",
    { id, ref: box, "aria-labelledby": "dialog-heading", onCancel },
    el(
      "div.row.heading",
      null,
      el("h2#dialog-heading.fill", null, title),
      iconButton("", "cross", say("close"), close),
    ),
    el("div.content", null, children),
    el(Notices, { inDialog: true }),
  );
}
