// Places in a text. The server counts code points; the page counts UTF-16 units, as JavaScript does.

const CONTEXT = 40;
const LEAST_CONTEXT = 12;

export const toPoints = (text, units = text.length) =>
  units - (text.slice(0, units).match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);

/** Give a function from code points to units for one text. */
export function unitsIn(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (points) => units[points];
}

/** Describe a span by what it says and what surrounds it, which outlasts an edit elsewhere. */
export const anchorAt = (text, { start, end }) => ({
  before: text.slice(Math.max(0, start - CONTEXT), start),
  quote: text.slice(start, end),
  after: text.slice(end, end + CONTEXT),
});

/** Find each place of a phrase, however its lines are broken. */
export function occurrences(text, phrase, flags = "") {
  const words = phrase
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const matches = text.matchAll(new RegExp(words.join("\\s*"), `g${flags}`));
  return Array.from(matches, (match) => ({ start: match.index, end: match.index + match[0].length }));
}

function agreement(text, { start, end }, { before, after }) {
  let [left, right] = [0, 0];
  while (left < before.length && text[start - 1 - left] === before.at(-1 - left)) left++;
  while (right < after.length && text[end + right] === after[right]) right++;
  return left + right;
}

/** Find the anchor's quote where most of its surroundings agree, and at least `least` characters. Else give null. */
export function locate(text, anchor, least = Math.min(LEAST_CONTEXT, anchor.before.length + anchor.after.length)) {
  let best = null;
  for (const span of occurrences(text, anchor.quote)) {
    const agreed = agreement(text, span, anchor);
    if (agreed >= least) [best, least] = [span, agreed + 1];
  }
  return best;
}

/** Give the sentence, or the sentences, that a span lies in. */
export function sentenceAround(text, { start, end }) {
  const unwrapped = text.replace(/(?<=[^\n])\n(?=[^\n])/g, " ");
  let [from, to] = [0, text.length];
  for (const mark of unwrapped.matchAll(/\p{Sentence_Terminal}\p{P}*\s|[。！？\n\f]/gu)) {
    const stop = mark.index + mark[0].length;
    if (stop <= start) from = stop;
    if (stop >= end) {
      to = stop;
      break;
    }
  }
  return text.slice(from, to).trim().replace(/\s+/g, " ");
}

/** Give a text's letters and digits alone, in lower case, to compare it with another. */
export const bare = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
