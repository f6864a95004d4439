// Places in a text. Records count code points; the page counts UTF-16 units, as JavaScript does.

const UNSEEN = /[\s\p{Cf}\u0640\u064b-\u0652]/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
const SENTENCE_END = /\p{Sentence_Terminal}\p{P}*\s|[。！？][」』）]?|[\n\f]/gu;

/** Remember a function's results for the last two texts, which are a quiz's before and after an edit. */
function remembered(work) {
  let known = [];
  return (text) => {
    if (!known.some((one) => one.text === text)) known = [{ text, result: work(text) }, ...known.slice(0, 1)];
    return known.find((one) => one.text === text).result;
  };
}

const astral = remembered((text) => Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), ({ index }) => index));

export const toPoints = (text, units = text.length) => units - astral(text).filter((at) => at < units).length;

export const toUnits = (text, points) => points + astral(text).filter((at, count) => at - count < points).length;

export const textAt = (text, { start, end }) => text.slice(start, end).replace(/\s+/g, " ");

export const within = (inner, outer) => outer.start <= inner.start && inner.end <= outer.end;

/** Give a text without what a typist may write otherwise: case, spaces, and the shapes of quotes and dashes. */
export const folded = (text) =>
  text
    .replace(/[‘’‚‹›ʼ`´]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(UNSEEN, "");

const searchable = remembered((text) => {
  const [known, places] = [new Map(), []];
  let [letters, at] = ["", 0];
  for (const character of text) {
    if (!known.has(character)) known.set(character, folded(character));
    letters += known.get(character);
    while (places.length < letters.length) places.push(at);
    at += character.length;
  }
  return { letters, places };
});

/** Find each place of a phrase, however it is typed. */
export function occurrences(text, phrase) {
  const [{ letters, places }, sought, spans] = [searchable(text), Array.from(phrase, folded).join(""), []];
  for (let at = sought ? letters.indexOf(sought) : -1; at >= 0; at = letters.indexOf(sought, at + sought.length)) {
    const last = places[at + sought.length - 1];
    spans.push({ start: places[at], end: last + text.slice(last, last + 8).match(/^.\p{M}*/su)[0].length });
  }
  return spans;
}

const cutsWord = (text, at) => {
  const pair = [text.charAt(at - 1), text.charAt(at)];
  return pair.every((one) => LETTER.test(one) && !UNSPACED.test(one));
};

export const wholeWords = (text, phrase) =>
  occurrences(text, phrase).filter(({ start, end }) => !cutsWord(text, start) && !cutsWord(text, end));

/** Give the span that starts nearest to a place, or null. */
export const nearest = (spans, at) =>
  spans.reduce((best, one) => (best && Math.abs(best.start - at) <= Math.abs(one.start - at) ? best : one), null);

/** Give the spans of a text's sentences. A single line break may be a wrap, and ends none. */
export const sentences = remembered((text) => {
  const unwrapped = text.replace(/(?<=[^\n])\n(?=[^\n])/g, " ");
  const ends = [...Array.from(unwrapped.matchAll(SENTENCE_END), (end) => end.index + end[0].length), text.length];
  return ends.flatMap((stop, place) => {
    const begin = ends[place - 1] ?? 0;
    const piece = text.slice(begin, stop);
    return piece.trim() ? { start: stop - piece.trimStart().length, end: begin + piece.trimEnd().length } : [];
  });
});

/** Give the sentence, or the sentences, that a span lies in. */
export function sentenceAround(text, span) {
  const own = [span, ...sentences(text).filter(({ start, end }) => start < span.end && span.start < end)];
  return { start: Math.min(...own.map(({ start }) => start)), end: Math.max(...own.map(({ end }) => end)) };
}

/** Count what two strings or lists share at their starts, and what the rest of them share at their ends. */
export function sharedEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return { head, tail };
}
