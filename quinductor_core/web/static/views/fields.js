// The fields of each kind of item. A `context` is a card's { item, quiz, number }.

import { cardSelector, edit } from "../actions/editing.js";
import { IN_PARTS, hasPhrase, placeOf } from "../model/item.js";
import { focus } from "../screen.js";
import { itemWords } from "../server.js";
import { say } from "../words.js";
import { button, el, icon, iconButton } from "./elements.js";

/** A matching or ordering item has a letter for each part, and the packs have so many. */
const MOST_PARTS = 8;

/** A text that is edited in place. `valuesFor` gives the item's values for what was typed. */
function field({ item, quiz, number }, name, label, value, valuesFor, place = "") {
  const words = say(label, { number });
  const input = el("textarea", {
    rows: 1,
    value,
    lang: quiz.language,
    "aria-label": words,
    placeholder: words,
    onKeyDown: (event) => event.key === "Enter" && !event.isComposing && event.preventDefault(),
    onInput: ({ target }) => edit(item, valuesFor(target.value.replaceAll("\n", " ")), name + place),
  });
  return el(`div.grow.${name}`, { "data-value": value || words }, input);
}

/** The rows of one of an item's lists, each with a button to remove it. */
function rows({ item, number }, key, content) {
  const row = (one, place) => {
    const remove = () => {
      edit(item, { [key]: item[key].toSpliced(place, 1) });
      focus(`${cardSelector(item)} .add-${key}`);
    };
    const cross = iconButton(".drop", "cross", say("remove_line", { number }), remove);
    return el("div.option", null, content(one, place), cross);
  };
  return el(`div.${key}`, null, item[key].map(row));
}

function adder({ item }, key, label, empty, disabled) {
  const add = () => {
    edit(item, { [key]: [...item[key], empty] });
    focus(`${cardSelector(item)} .${key} > :last-child textarea`);
  };
  return button(`.add-${key}.quiet.small`, add, [icon("plus"), el("bdi", null, say(label))], { disabled });
}

function texts(context, key, label, picture) {
  const valuesAt = (place) => (text) => ({ [key]: context.item[key].with(place, text) });
  return rows(context, key, (text, place) => [
    icon(picture),
    field(context, label, label, text, valuesAt(place), place),
  ]);
}

function phrase(context) {
  const { item, quiz } = context;
  // The other wordings were those of the earlier answer.
  const answer = field(context, "answer", "answer_to", item.answer, (text) => ({ answer: text, accepted: [] }));
  return el(
    "div.options",
    { class: quiz.multiple && item.distractors.length > 0 && "several" },
    el("div.option.right", null, icon("tick"), answer),
    quiz.multiple && texts(context, "distractors", "wrong_answer", "ring"),
  );
}

function truth({ item, quiz, number }) {
  const radio = (key) => {
    const answer = itemWords(quiz.language)[key];
    const properties = { type: "radio", name: item.id, value: answer, checked: item.answer === answer };
    const onChange = () => edit(item, { answer, accepted: [] });
    return el("label.chip", { lang: quiz.language }, el("input", { ...properties, onChange }), answer);
  };
  const group = { role: "radiogroup", "aria-label": say("answer_to", { number }) };
  return el("div.truth", group, radio("true"), radio("false"));
}

function parts(context) {
  const { item, number } = context;
  const side = (key, label, place) => {
    const valuesFor = (text) => ({ parts: item.parts.with(place, { ...item.parts[place], [key]: text }) });
    return field(context, `part-${key}`, label, item.parts[place][key], valuesFor, place);
  };
  const raise = (place) => () => {
    edit(item, { parts: item.parts.toSpliced(place - 1, 2, item.parts[place], item.parts[place - 1]) });
    focus(`${cardSelector(item)} .parts > :nth-child(${place}) .raise`);
  };
  const pair = (_, place) => [side("text", "part_of", place), icon("link"), side("match", "match_of", place)];
  const step = (_, place) => [
    el("span.step", null, place + 1),
    side("text", "part_of", place),
    iconButton(".raise", "up", say("raise_line", { number }), raise(place), { disabled: !place }),
  ];
  return rows(context, "parts", item.type === "matching" ? pair : step);
}

export function fields(context) {
  const { item } = context;
  const valuesFor = (question) => ({ question, approved: true });
  const rest = hasPhrase(item) ? phrase : item.type === "truefalse" ? truth : parts;
  return [field(context, "question", "question_number", item.question, valuesFor), rest(context)];
}

/** A card's foot: its button to add a line and, folded away, the key's sentence and the other right wordings. */
export function more(context) {
  const { item, quiz } = context;
  const { span, home, sentence } = placeOf(item, quiz.text);
  const valuesFor = (text) => ({ sentence: text, span, home, ...(span && { spanAnswer: item.answer }) });
  const full = item.parts.length >= MOST_PARTS;
  return el(
    "div.foot",
    null,
    hasPhrase(item) && quiz.multiple && adder(context, "distractors", "add_wrong_answer", ""),
    IN_PARTS.includes(item.type) && adder(context, "parts", "add_line", { text: "", match: "" }, full),
    el(
      "details",
      null,
      el("summary", null, el("bdi", null, say("answer_key"))),
      field(context, "sentence", "sentence_of", sentence, valuesFor),
      hasPhrase(item) && texts(context, "accepted", "right_wording", "tick"),
      hasPhrase(item) && adder(context, "accepted", "add_right_wording", ""),
    ),
  );
}
