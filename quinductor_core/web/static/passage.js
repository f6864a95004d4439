// The text, with each question's answer highlighted.

import { writing } from "./api.js";
import { byId, element } from "./dom.js";
import { state } from "./store.js";

const passage = byId("passage");
/** Each mark's questions. Answers may overlap, so the text is cut wherever one starts or ends. */
let marks = new Map();

export function drawPassage() {
  const placed = state.questions.filter((one) => one.span);
  const cuts = [...new Set([0, state.text.length, ...placed.flatMap(({ span }) => [span.start, span.end])])];
  cuts.sort((one, other) => one - other);
  marks = new Map();
  const pieces = cuts.slice(1).map((end, place) => {
    const text = state.text.slice(cuts[place], end);
    const owners = placed.filter(({ span }) => span.start <= cuts[place] && end <= span.end);
    if (!owners.length) return text;
    const mark = element("mark", { className: owners.some((one) => one.ticked) ? "" : "off" }, text);
    const numbers = owners.filter(({ span }) => span.end === end).map((one) => state.questions.indexOf(one) + 1);
    if (numbers.length) mark.dataset.numbers = numbers.join(",");
    marks.set(mark, owners);
    return mark;
  });
  Object.assign(passage, writing(state.language)).replaceChildren(...pieces);
}

/** Stress one question's answer, and bring it into view without moving the page. */
export function stressAnswer(question) {
  for (const [mark, owners] of marks) mark.classList.toggle("current", owners.includes(question));
  const first = passage.querySelector(".current");
  if (!first) return;
  const [place, frame] = [first.getBoundingClientRect(), passage.getBoundingClientRect()];
  if (place.top < frame.top || place.bottom > frame.bottom) passage.scrollTop = first.offsetTop - frame.height / 3;
}

export function onAnswerClick(action) {
  passage.addEventListener("click", ({ target }) => {
    if (marks.has(target) && getSelection().isCollapsed) action(marks.get(target)[0]);
  });
}

/** Give the span that is selected in the text, without the spaces and stops around it, or null. */
export function selectedSpan() {
  const selection = getSelection();
  if (selection.isCollapsed || !passage.contains(selection.anchorNode)) return null;
  const offset = (node, within) => {
    const before = new Range();
    before.setStart(passage, 0);
    before.setEnd(node, within);
    return Math.min(before.toString().length, state.text.length);
  };
  const range = selection.getRangeAt(0);
  const start = offset(range.startContainer, range.startOffset);
  const selected = state.text.slice(start, offset(range.endContainer, range.endOffset));
  const phrase = selected.match(/[^\s\p{Terminal_Punctuation}](.*[^\s\p{Terminal_Punctuation}])?/su);
  return phrase && { start: start + phrase.index, end: start + phrase.index + phrase[0].length };
}
