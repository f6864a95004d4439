// How each kind of item is put to a pupil, and marked.
// A task has a `prompt`, an `empty` reply, `fields` for a reply, `isAnswered`, `isRight` and what was `expected`.

import { isRight } from "../marking.js";
import { say } from "../words.js";
import { choice, el, iconButton } from "./elements.js";

function shuffled(values) {
  const drawn = values.map((value) => ({ value, lot: Math.random() }));
  return drawn.sort((one, other) => one.lot - other.lot).map(({ value }) => value);
}

function typed(record) {
  // A phone must not correct or complete what a pupil knows.
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false };
  return {
    typed: true,
    fields: (name, value, set) =>
      el("input", {
        ...plain,
        name,
        value,
        "aria-label": say("your_answer"),
        onInput: ({ target }) => set(target.value),
      }),
    isRight: (reply) => isRight(record, reply),
  };
}

function chosen(record, options) {
  const radio = (name, reply, set, checked) => (value) =>
    el(
      "label.check",
      { class: checked && value === record.answer && "correct" },
      el("input", { type: "radio", name, value, checked: value === reply, onChange: () => set(value) }),
      value,
    );
  return { fields: (...given) => options.map(radio(...given)), isRight: (reply) => reply === record.answer };
}

function matched({ parts }) {
  const matches = shuffled([...new Set(parts.map(({ match }) => match))]);
  const options = [["", "…"], ...matches.map((match) => [match, match])];
  const row = (name, reply, set) => (part, place) => {
    const onChoose = (match) => set(reply.map((one, at) => (at === place ? match : one)));
    return el("label.pair", null, el("span", null, part.text), choice("", reply[place], options, onChoose, { name }));
  };
  // A closed list shows only the start of a long option.
  const bank = el(
    "ul.bank",
    null,
    matches.map((match) => el("li", null, match)),
  );
  return {
    empty: parts.map(() => ""),
    fields: (...given) => [bank, parts.map(row(...given))],
    isAnswered: (reply) => reply.some(Boolean),
    isRight: (reply) => parts.every(({ match }, place) => reply[place] === match),
    expected: parts.map(({ text, match }) => `${text} – ${match}`).join("\n"),
  };
}

function ordered({ parts }) {
  const inOrder = (reply) => parts.every(({ text }, place) => reply[place].text === text);
  const empty = shuffled(parts);
  if (inOrder(empty)) empty.push(empty.shift());
  const row = (reply, set) => (part, place) => {
    const mover = (name, to) => {
      const onClick = ({ currentTarget }) => {
        set(reply.map((one, at) => (at === to ? part : at === place ? reply[to] : one)));
        setTimeout(() => currentTarget.focus());
      };
      const disabled = to < 0 || to >= reply.length;
      return iconButton(`.${name}`, name, say(`part_${name}`, { text: part.text }), onClick, { disabled });
    };
    const content = [el("span.step", null, place + 1), el("span.fill", null, part.text)];
    return el("div.movable", { key: parts.indexOf(part) }, content, mover("up", place - 1), mover("down", place + 1));
  };
  return {
    empty,
    fields: (_, reply, set) => el("div", { "aria-live": "polite" }, reply.map(row(reply, set))),
    isAnswered: () => true,
    isRight: inOrder,
    expected: parts.map(({ text }, place) => `${place + 1}. ${text}`).join("\n"),
  };
}

export function taskOf(record, truths) {
  const { type, question, answer, distractors, parts } = record;
  const usual = { prompt: question, empty: "", isAnswered: (reply) => reply.trim() !== "", expected: answer };
  if (parts.length && (type === "matching" || type === "ordering")) {
    return { ...usual, prompt: question.split("\n")[0], ...(type === "matching" ? matched : ordered)(record) };
  }
  if (type === "truefalse" && truths.includes(answer)) return { ...usual, ...chosen(record, truths) };
  return { ...usual, ...(distractors.length ? chosen(record, shuffled([answer, ...distractors])) : typed(record)) };
}
