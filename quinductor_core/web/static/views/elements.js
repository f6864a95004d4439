// Describes elements for Preact. Strings only ever become text nodes, so markup in a user's text stays text.

import { h } from "../vendor/preact.js";

const ICONS = {
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  cross: "M5 5l10 10M15 5L5 15",
  tick: "M4 10.5l4 4 8-9",
  bin: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  ring: "M10 5.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9",
  undo: "M7.5 4l-4 4 4 4M3.5 8h9a4 4 0 010 8H9",
  redo: "M12.5 4l4 4-4 4M16.5 8h-9a4 4 0 000 8H11",
  swap: "M16 8a6.3 6.3 0 00-11.5-1M4 12a6.3 6.3 0 0011.5 1M4 3.5v4h4M16 16.5v-4h-4",
  plus: "M10 4v12M4 10h12",
  pen: "M4 16l.7-3.5 9-9 2.8 2.8-9 9z",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  save: "M10 3v9M6 8.5l4 4 4-4M4 16.5h12",
  link: "M3 10h13M12 6l4 4-4 4",
};

/** Describe a component, or an element such as "p#none.panel.note". */
export function el(tag, properties, ...children) {
  if (typeof tag !== "string") return h(tag, properties, ...children);
  const [, name, id, classes] = tag.match(/^(\w+)(?:#([\w-]+))?(.*)$/);
  const all = `${classes.replaceAll(".", " ")} ${properties?.class || ""}`.trim();
  return h(name, { id, ...properties, class: all || undefined }, ...children);
}

export const icon = (name) =>
  el(`svg.${name}-icon`, { viewBox: "0 0 20 20", "aria-hidden": true }, el("path", { d: ICONS[name] }));

/** A button that is `disabled` keeps its place for the keyboard, so that the focus is not lost. */
export function button(selector, onClick, content, { disabled, ...properties } = {}) {
  const state = { "aria-disabled": disabled || undefined, onClick: disabled ? undefined : onClick };
  return el(`button${selector}`, { type: "button", ...state, ...properties }, content);
}

export const iconButton = (selector, name, label, onClick, properties) =>
  button(`${selector}.icon`, onClick, icon(name), { "aria-label": label, title: label, ...properties });

/** `options` are pairs of a value and its label. */
export function choice(selector, value, options, onChoose, properties) {
  const listed = options.map(([one, label]) => el("option", { key: one, value: one }, label));
  return el(`select${selector}`, { value, onChange: ({ target }) => onChoose(target.value), ...properties }, listed);
}

export function checkbox(selector, checked, onToggle, properties) {
  const onChange = ({ target }) => onToggle(target.checked);
  return el(`input${selector}`, { type: "checkbox", checked, onChange, ...properties });
}

/** Give the properties of a form that runs `action` in place of its own submission. */
export const submitting = (action) => ({
  onSubmit(event) {
    event.preventDefault();
    action();
  },
});

/** On a narrow screen, these choose between the two panes. */
export function tabs(labels, shown, onShow) {
  const tab = ([name, label]) => button("", () => onShow(name), label, { "aria-pressed": name === shown, value: name });
  return el("div.tabs", null, Object.entries(labels).map(tab));
}

/** Scroll a pane, and nothing around it, until an element in it is seen. */
export function reveal(element, pane) {
  if (!element) return;
  const [place, frame] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (place.top < frame.top || place.bottom > frame.bottom) pane.scrollTop += place.top - frame.top - frame.height / 3;
}
