// The changes to a quiz's items that need no server.

import { BLANK, IN_PARTS, hasPhrase, makeItem, placeOf, traceOf } from "../model/item.js";
import { change, quizOf } from "../model/library.js";
import { textAt, within } from "../model/spans.js";
import { focus, redraw, screen, tell } from "../screen.js";
import { itemWords } from "../server.js";
import { say } from "../words.js";

export const cardSelector = (item) => `[data-item="${item.id}"]`;

export const placeIn = (items, item) => items.findIndex((one) => one.id === item.id);

/** Bring an item's card into view, with the focus on one of its parts. */
export function showItem(item, part = ".ticked") {
  redraw({ current: item.id, tab: "" });
  document.querySelector(`${cardSelector(item)} ${part}`)?.focus({ preventScroll: true });
  document.querySelector(cardSelector(item))?.scrollIntoView({ block: "nearest" });
}

/** Set some of an item's values. `field` names the one that is being typed. */
export function edit(item, values, field, id = screen.id) {
  const edited = (one) => (one.id === item.id ? { ...one, ...values, touched: true } : one);
  change(id, ({ items }) => ({ items: items.map(edited) }), field && `${item.id} ${field}`);
}

export const approve = (item) => edit(item, { approved: true, drift: "", vettedAnswer: item.answer });

export function move(item, place) {
  change(screen.id, ({ items }) => {
    const others = items.filter((one) => one.id !== item.id);
    return { items: others.toSpliced(place, 0, { ...items[placeIn(items, item)], touched: true }) };
  });
  tell(say("moved", { number: place + 1 }));
}

export function remove(item) {
  const place = placeIn(quizOf(screen.id).items, item);
  change(screen.id, ({ items, removed }) => ({
    items: items.toSpliced(place, 1),
    removed: [...removed, traceOf(items[place])],
  }));
  tell(say("removed", { number: place + 1 }));
  const { items } = quizOf(screen.id);
  const neighbour = items[place] ?? items.at(-1);
  focus(neighbour ? `${cardSelector(neighbour)} .ticked` : "#question-heading");
}

/** Add an item at the end, unless the quiz has it. */
export function add(item, part) {
  const { items } = quizOf(screen.id);
  const known = item.question && items.find((one) => one.question === item.question && one.answer === item.answer);
  if (known) edit(known, { ticked: true });
  else change(screen.id, () => ({ items: [...items, { ...item, touched: true }] }));
  showItem(known || item, part);
  tell(known ? say("already_there", { number: placeIn(items, known) + 1 }) : say("added", { count: 1 }));
}

/** Give an item of a kind for the teacher to write. */
export function emptyItem(type, language) {
  const words = itemWords(language);
  if (!IN_PARTS.includes(type)) return makeItem({ type, answer: type === "truefalse" ? words.true : "" });
  const parts = Array.from({ length: 3 }, () => ({ text: "", match: "" }));
  return makeItem({ type, question: type === "matching" ? words.match_terms : words.order_events, parts });
}

/** Give an item as another kind, as far as its sentence alone allows. The teacher writes the rest. */
export function recast(item, type, { text, language }) {
  const { span, home, sentence } = placeOf(item, text);
  const isPhrase = span && !(home && within(home, span));
  const answer = hasPhrase(item) ? item.answer : isPhrase ? textAt(text, span) : "";
  if (type === "truefalse") {
    const question = item.type === "gap" ? item.question.replace(/_{3,}/, () => answer) : sentence;
    return makeItem({ type, question, answer: itemWords(language).true, span, home, sentence });
  }
  const inside = isPhrase && home && within(span, home);
  const gap = inside && textAt(text, { ...home, end: span.start }) + BLANK + textAt(text, { ...home, start: span.end });
  const question = type === "gap" ? gap || sentence : ["question", "term"].includes(item.type) ? item.question : "";
  const { distractors, accepted } = item;
  return makeItem({ type, question, answer, distractors, accepted, span: isPhrase ? span : null, home, sentence });
}
