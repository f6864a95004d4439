// Between the page's items and the records that the server and every file have. docs/items.md describes those.

import { itemWords } from "../server.js";
import { placed } from "./following.js";
import { BLANK, IN_PARTS, filledParts, hasPhrase, hashOf, included, makeItem, placeOf } from "./item.js";
import { folded, nearest, occurrences, sentenceAround, textAt, toPoints, toUnits } from "./spans.js";

const strings = (list) => [list ?? []].flat().map(string);
const string = (value) => (["string", "number"].includes(typeof value) ? String(value) : "");
const chance = (value) => (typeof value === "number" && value >= 0 && value <= 1 ? value : null);

/** Give the fields of an item that a record has, whatever a file has put in their places. */
export function fieldsOf(record) {
  const [type, answer] = [string(record.type) || "question", string(record.answer)];
  const parts = IN_PARTS.includes(type) && Array.isArray(record.parts) ? record.parts : [];
  return {
    type,
    question: IN_PARTS.includes(type) ? string(record.question).split("\n")[0] : string(record.question),
    answer,
    distractors: strings(record.distractors),
    accepted: strings(record.accepted).filter((one) => one !== answer),
    parts: parts.map((part) => ({ text: string(part?.text ?? part), match: string(part?.match) })),
    sentence: string(record.sentence),
    score: chance(record.score),
    worth: chance(record.worth),
    template: string(record.template),
  };
}

/** Give the place of the sentence that a span is asked about in. An answer may stand in another. */
export function homeOf(text, sentence, span) {
  const found = occurrences(text, sentence);
  const around = found.find(({ start, end }) => start <= span.start && span.start < end);
  return around ?? nearest(found, span.start) ?? sentenceAround(text, span);
}

const spanOf = (record, text) => ({ start: toUnits(text, record.answer_start), end: toUnits(text, record.answer_end) });

/** Make an item of a record that the server gave for this text. */
export function fromRecord(record, text) {
  const span = spanOf(record, text);
  const home = homeOf(text, record.sentence, span);
  return makeItem({ ...fieldsOf(record), references: record.references, span, home });
}

/** Make an item of a file's record, whose offsets may count in another form of the text. */
export function fromFileRecord(record, text) {
  const [item, span] = [placed(makeItem(fieldsOf(record)), text), spanOf(record, text)];
  const fits = span.start >= 0 && span.start < span.end && folded(textAt(text, span)) === folded(item.answer);
  return fits ? { ...item, span, home: homeOf(text, item.sentence, span) } : item;
}

/** Write the question and the answer of an item in parts, as items/types/parts.py does. */
function partsText(item, parts, language) {
  const letter = (place) => [...itemWords(language).letters][place] ?? String(place + 1);
  const lot = (part) => hashOf(JSON.stringify(part)) % 97;
  const order = [...parts].sort((one, other) => lot(one) - lot(other));
  while (order.filter((part, place) => part === parts[place]).length > 1) order.push(order.shift());
  const lettered = (key) => order.map((part, place) => `${letter(place)}) ${part[key]}`);
  if (item.type === "ordering") {
    const answer = parts.map((part) => letter(order.indexOf(part))).join(", ");
    return { question: [item.question, ...lettered("text")].join("\n"), answer };
  }
  const numbered = parts.map(({ text }, place) => `${place + 1}. ${text}`);
  const answer = parts.map(({ text, match }) => `${text} – ${match}`).join("; ");
  return { question: [item.question, ...numbered, ...lettered("match")].join("\n"), answer };
}

export function offsetsOf(text, span) {
  return { answer_start: span ? toPoints(text, span.start) : 0, answer_end: span ? toPoints(text, span.end) : 0 };
}

export function toRecord(item, { text, language, multiple }) {
  const { type, score, worth, template, references } = item;
  const [{ span, sentence }, answer] = [placeOf(item, text), item.answer.trim()];
  const others = (list) => [...new Set(list.map((one) => one.trim()))].filter((one) => one && one !== answer);
  const question = type === "gap" ? item.question.replace(/_{3,}/, BLANK) : item.question;
  const parts = filledParts(item);
  const worded = IN_PARTS.includes(type) ? partsText(item, parts, language) : { question, answer };
  const distractors = multiple && hasPhrase(item) ? others(item.distractors) : [];
  const accepted = [worded.answer, ...others(item.accepted)];
  const rest = {
    sentence,
    score: score ?? undefined,
    language,
    template,
    distractors,
    references,
    type,
    worth,
    accepted,
    parts,
  };
  return { ...worded, ...rest, ...offsetsOf(text, span) };
}

export const recordsOf = (quiz) => included(quiz.items).map((item) => toRecord(item, quiz));
