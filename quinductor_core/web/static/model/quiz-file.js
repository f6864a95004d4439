// A whole quiz as a file, in the format `quiz`. Its `page` holds what only the page knows, such as unticked items.

import { toJson } from "../server.js";
import { say, speech } from "../words.js";
import { hashOf, makeItem } from "./item.js";
import { EMPTY_QUIZ } from "./quiz.js";
import { fieldsOf, fromFileRecord, recordsOf } from "./records.js";

export const EXTENSION = ".quiz";
const [FORMAT, PAGE_FORMAT] = [1, 1];

const kind = (value) => Object.prototype.toString.call(value);

/** Take the values that have the types of a model's. */
export const fitting = (values, model) =>
  Object.fromEntries(
    Object.entries(values ?? {}).filter(([key, one]) => key in model && kind(one) === kind(model[key])),
  );

/** Sum up records, to tell whether another program has changed them since the page wrote them. */
const checksum = (records) => hashOf(toJson(records.map(fieldsOf)));

export function written(quiz) {
  const { title, language, text, seed, basis, ...own } = quiz;
  const items = recordsOf(quiz);
  const page = { format: PAGE_FORMAT, checksum: checksum(items), ...own };
  return toJson({ format: FORMAT, title, language, passage: text, seed, items, page }, 1);
}

export const spanIn = (text, span) =>
  span?.start >= 0 && span.start < span.end && span.end <= text.length ? { start: span.start, end: span.end } : null;

function ownItem(saved, text) {
  const { id, ...fields } = fitting(saved, makeItem({}));
  return makeItem({ ...fields, ...fieldsOf(saved), span: spanIn(text, saved.span), home: spanIn(text, saved.home) });
}

const areObjects = (list) => Array.isArray(list) && list.every((one) => kind(one) === kind({}));

/** Give the quiz in a file's text. */
export function opened(content) {
  let file;
  try {
    file = JSON.parse(content);
  } catch {
    // The message below says so.
  }
  if (file?.format > FORMAT) throw new Error(say("later_file"));
  if (!areObjects(file?.items)) throw new Error(say("damaged_file"));
  const { title, language, passage, seed, items, page } = file;
  const given = fitting({ title, language: language || items[0]?.language || null, seed, text: passage }, EMPTY_QUIZ);
  const quiz = { ...EMPTY_QUIZ, language: items.length ? speech.code : "", ...given };
  const isOwn = page?.format === PAGE_FORMAT && areObjects(page.items) && areObjects(page.removed);
  if (!isOwn || page.checksum !== checksum(items)) {
    // Without a passage, the items' sentences are all that is known of the text.
    const text = quiz.text || [...new Set(items.map((one) => fieldsOf(one).sentence))].join("\n\n");
    return { ...quiz, text, items: items.map((record) => fromFileRecord(record, text)) };
  }
  const [own, removed] = [page.items, page.removed].map((list) => list.map((one) => ownItem(one, quiz.text)));
  return { ...quiz, ...fitting(page, EMPTY_QUIZ), ...given, items: own, removed };
}
