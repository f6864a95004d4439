// A question as the page keeps it, and what becomes of the old ones when new ones are generated.

import { element } from "./dom.js";
import { anchorAt, bare, locate, toPoints, unitsIn } from "./spans.js";

/** Wrong answers are always fetched, so that multiple choice can be switched on at any time. */
export const CHOICES = 4;

/** `key` names the question as it was made. `touched` says that the teacher has worked on it. */
export function makeQuestion(text, span, { question, answer, sentence, language, distractors = [], score, template }) {
  return {
    key: JSON.stringify([question, answer, sentence]),
    question,
    answer,
    distractors,
    sentence,
    language,
    score,
    template,
    span,
    anchor: anchorAt(text, span),
    ticked: true,
    touched: false,
    stale: false,
  };
}

export function fromPairs(text, pairs) {
  const units = unitsIn(text);
  return pairs.map((pair) =>
    makeQuestion(text, { start: units(pair.answer_start), end: units(pair.answer_end) }, pair),
  );
}

export const wrongAnswers = (one) =>
  [...new Set(one.distractors.map((text) => text.trim()))].filter((text) => text && text !== one.answer.trim());

export const complete = (one) => Boolean(one.question.trim() && one.answer.trim());

/** The questions that go into the quiz. */
export const included = (questions) => questions.filter((one) => one.ticked && complete(one));

export function toPair(text, one, multiple) {
  const { question, answer, sentence, language, score, template, span } = one;
  const offsets = span && { answer_start: toPoints(text, span.start), answer_end: toPoints(text, span.end) };
  return {
    question,
    answer,
    sentence,
    language,
    score,
    template,
    distractors: multiple ? wrongAnswers(one) : [],
    ...offsets,
  };
}

/** Keep, in their order, the questions that were touched or are made again. New ones follow in the text's order. */
export function merged(earlier, text, fresh) {
  const unused = new Map(fresh.map((one) => [one.key, one]));
  const letters = bare(text);
  const moved = (one) => {
    const span = locate(text, one.anchor);
    return { ...one, span, stale: !span || !letters.includes(bare(one.sentence)) };
  };
  const kept = earlier.questions.flatMap((one) => {
    const again = unused.get(one.key);
    unused.delete(one.key);
    if (!one.touched) return again ?? [];
    if (again) return { ...one, span: again.span, anchor: again.anchor, stale: false };
    return text === earlier.text ? one : moved(one);
  });
  const added = [...unused.values()].filter((one) => !earlier.removed.includes(one.key));
  return [...kept, ...added.sort((one, other) => one.span.start - other.span.start)];
}

/** Give the nodes of a question's sentence, with its answer marked. */
export function markedSentence({ sentence, anchor }) {
  const span = locate(sentence, anchor, 0);
  if (!span) return [sentence];
  return [
    sentence.slice(0, span.start),
    element("mark", {}, sentence.slice(span.start, span.end)),
    sentence.slice(span.end),
  ];
}
