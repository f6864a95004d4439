// The text, with each item's answer highlighted.

import { showItem } from "../actions/editing.js";
import { placeOf } from "../model/item.js";
import { within } from "../model/spans.js";
import { writing } from "../server.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/hooks.js";
import { say } from "../words.js";
import { el, reveal } from "./elements.js";

/** A click leads to its card only after this time, so that nothing moves under a double click. */
const DOUBLE_CLICK_MILLISECONDS = 400;
let waiting;

function follow(item, { detail }) {
  clearTimeout(waiting);
  if (detail > 1) return;
  waiting = setTimeout(() => getSelection().isCollapsed && showItem(item), DOUBLE_CLICK_MILLISECONDS);
}

/** Answers may overlap, so the text is cut wherever one starts or ends. */
function pieces({ text, items }, current) {
  const all = items.map((item, place) => ({ item, number: place + 1, ...placeOf(item, text) }));
  const placed = all.filter(({ span }) => span);
  const cuts = [...new Set([0, text.length, ...placed.flatMap(({ span }) => [span.start, span.end])])];
  cuts.sort((one, other) => one - other);
  return cuts.slice(1).map((end, place) => {
    const start = cuts[place];
    const owners = placed.filter(({ span }) => span.start <= start && end <= span.end);
    if (!owners.length) return text.slice(start, end);
    const classes = {
      off: !owners.some(({ item }) => item.ticked),
      whole: owners.every(({ span, home }) => home && within(home, span)),
      current: owners.some(({ item }) => item.id === current),
    };
    const properties = {
      class: Object.keys(classes)
        .filter((name) => classes[name])
        .join(" "),
      "data-numbers":
        owners
          .filter(({ span }) => span.end === end)
          .map(({ number }) => number)
          .join(",") || undefined,
      onClick: (event) => follow(owners[0].item, event),
    };
    return el("mark", properties, text.slice(start, end));
  });
}

export function Passage({ quiz, current }) {
  const box = useRef();
  useLayoutEffect(() => reveal(box.current.querySelector(".current"), box.current), [current]);
  const properties = { ref: box, tabIndex: 0, role: "document", "aria-label": say("text"), ...writing(quiz.language) };
  return el(
    "div#passage.prose",
    properties,
    useMemo(() => pieces(quiz, current), [quiz.text, quiz.items, current]),
  );
}

/** Give the nodes of a sentence, with its answer marked. */
export function markedSentence(text, { span, home, sentence }) {
  if (!span || !home || !within(span, home) || within(home, span)) return sentence;
  const marked = el("mark", null, text.slice(span.start, span.end));
  return [text.slice(home.start, span.start), marked, text.slice(span.end, home.end)];
}

/** Give the span that is selected in the text, without the spaces and stops around it, or null. */
export function selectedSpan() {
  const [selection, passage] = [getSelection(), document.getElementById("passage")];
  if (selection.isCollapsed || !passage?.contains(selection.anchorNode)) return null;
  const text = passage.textContent;
  const offset = (node, inside) => {
    const before = new Range();
    before.setStart(passage, 0);
    before.setEnd(node, inside);
    return Math.min(before.toString().length, text.length);
  };
  const range = selection.getRangeAt(0);
  const start = offset(range.startContainer, range.startOffset);
  const selected = text.slice(start, offset(range.endContainer, range.endOffset));
  const phrase = selected.match(/[^\s\p{Terminal_Punctuation}](.*[^\s\p{Terminal_Punctuation}])?/su);
  return phrase && { start: start + phrase.index, end: start + phrase.index + phrase[0].length };
}
