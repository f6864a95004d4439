// One item's card: its tools, its fields and its flags.

import { approve, cardSelector, edit, move, remove } from "../actions/editing.js";
import { another, renewDistractors, switchKind } from "../actions/generating.js";
import { ABOUT_ONE_FACT, flagsOf, isComplete, placeOf } from "../model/item.js";
import { focus, redraw, screen } from "../screen.js";
import { writing } from "../server.js";
import { useMemo } from "../vendor/hooks.js";
import { kindName, say, speech } from "../words.js";
import { button, checkbox, choice, el, iconButton } from "./elements.js";
import { fields, more } from "./fields.js";
import { markedSentence } from "./passage.js";

let dragged = null;

function dragging(item, place) {
  const mark = ({ currentTarget }, isOver) => currentTarget.toggleAttribute("data-target", isOver);
  const handle = {
    draggable: true,
    onDragStart({ dataTransfer, target }) {
      dragged = item;
      dataTransfer.setData("application/x-quinductor-item", "");
      dataTransfer.setDragImage(target.closest(".card"), 20, 20);
    },
    onDragEnd: () => (dragged = null),
  };
  const target = {
    onDragLeave: (event) => mark(event, false),
    onDragOver(event) {
      if (dragged) event.preventDefault();
      mark(event, Boolean(dragged) && dragged.id !== item.id);
    },
    onDrop(event) {
      if (!dragged) return;
      event.preventDefault();
      mark(event, false);
      if (dragged.id !== item.id) move(dragged, place);
    },
  };
  return { handle, target };
}

function head(item, place, total, handle) {
  const label = (key) => say(key, { number: place + 1 });
  const mover = (name, to) => {
    const onClick = () => {
      move(item, to);
      focus(`${cardSelector(item)} .${name}`);
    };
    return iconButton(`.${name}`, name, label(`move_${name}`), onClick, { disabled: to < 0 || to >= total });
  };
  const onKind = (type) => {
    // The list goes on showing what the item is until that has changed, which may fail or be cancelled.
    document.querySelector(`${cardSelector(item)} .kind`).value = item.type;
    switchKind(item, type);
  };
  const kinds = ABOUT_ONE_FACT.map((type) => [type, kindName(type)]);
  return el(
    "div.head",
    null,
    el("span.number", handle, (place + 1).toLocaleString(speech.code)),
    checkbox(".ticked", item.ticked, (ticked) => edit(item, { ticked }), { "aria-label": label("include") }),
    ABOUT_ONE_FACT.includes(item.type)
      ? choice(".kind", item.type, kinds, onKind, { "aria-label": label("kind_of") })
      : el("span.kind", null, kindName(item.type)),
    el(
      "div.tools.push",
      null,
      iconButton(".another", "swap", label("another"), () => another(item)),
      mover("up", place - 1),
      mover("down", place + 1),
      iconButton(".remove", "bin", label("remove"), () => remove(item)),
    ),
  );
}

function flags(item, { text, multiple }) {
  const keys = flagsOf(item, text, multiple);
  if (!keys.length) return null;
  const settle = (action) => () => {
    focus(`${cardSelector(item)} .ticked`);
    action(item);
  };
  const renewable = keys.includes("flag_options") && placeOf(item, text).span;
  return el(
    "div.flag",
    { dir: speech.direction },
    el("span", null, keys.map((key) => say(key)).join(" ")),
    renewable && button(".renew.small", settle(renewDistractors), say("new_wrong_answers")),
    isComplete(item) && button(".approve.small", settle(approve), say("looks_right")),
  );
}

function drawn(item, place, quiz, current) {
  const { handle, target } = dragging(item, place);
  const { lang, dir } = writing(quiz.language);
  const makeCurrent = () => screen.current !== item.id && redraw({ current: item.id });
  const classes = [current && "current", !item.ticked && "off"].filter(Boolean).join(" ");
  const context = { item, quiz, number: place + 1 };
  const sentence = markedSentence(quiz.text, placeOf(item, quiz.text));
  return el(
    "li.card",
    { class: classes, "data-item": item.id, onFocusIn: makeCurrent, onClick: makeCurrent, ...target },
    head(item, place, quiz.items.length, handle),
    el("div.body", { dir }, fields(context), el("p.context", { lang }, sentence), more(context)),
    flags(item, quiz),
  );
}

/** A card is drawn again only when something of its own has changed, since a quiz may have a thousand. */
export function Card({ item, place, quiz, current }) {
  const inputs = [item, place, current, quiz.text, quiz.multiple, quiz.language, quiz.items.length, speech.code];
  return useMemo(() => drawn(item, place, quiz, current), inputs);
}
