// Moves a quiz's items with its text, when that has been edited.

import { hasPhrase } from "./item.js";
import {
  folded,
  nearest,
  occurrences,
  sentenceAround,
  sentences,
  sharedEnds,
  textAt,
  wholeWords,
  within,
} from "./spans.js";

/** An edited sentence keeps at least this share of its runs of three letters. */
const LEAST_LIKENESS = 0.5;

const shifted = ({ start, end }, by) => ({ start: start + by, end: end + by });

function runsOf(text) {
  const letters = folded(text);
  return new Set(Array.from({ length: letters.length - 2 }, (_, at) => letters.slice(at, at + 3)));
}

const likeness = (one, other) => (2 * [...one].filter((run) => other.has(run)).length) / (one.size + other.size);

/** Give the stretches of a text that an edited sentence may have become: one new sentence, or two in a row. */
function newStretches(before, after) {
  const old = new Set(sentences(before).map((span) => textAt(before, span)));
  const all = sentences(after);
  return all
    .flatMap((span, place) => {
      const pairs = [all[place - 1] && { ...span, start: all[place - 1].start }, { ...span, end: all[place + 1]?.end }];
      return old.has(textAt(after, span)) ? [] : [span, ...pairs.filter((pair) => pair?.end)];
    })
    .map((span) => ({ span, runs: runsOf(textAt(after, span)) }));
}

/** Give a function that finds a sentence of `before` in `after`, word for word or as it was edited. */
function finder(before, after) {
  const { head, tail } = sharedEnds(before, after);
  const growth = after.length - before.length;
  let stretches;
  return (home) => {
    if (home.end <= head) return home;
    if (home.start >= before.length - tail) return shifted(home, growth);
    const words = textAt(before, home);
    const same = occurrences(after, words).filter(({ start, end }) => end > head && start < after.length - tail);
    if (same.length) return nearest(same, home.start + (growth * home.start) / before.length);
    stretches ??= newStretches(before, after);
    const runs = runsOf(words);
    let [best, least] = [null, LEAST_LIKENESS];
    for (const one of stretches) {
      const alike = likeness(runs, one.runs);
      if (alike > least) [best, least] = [one.span, alike];
    }
    return best;
  };
}

/** Find a phrase in what its sentence has become. If the edit lies inside the phrase, that grows or shrinks. */
function phraseIn(before, after, span, old, home) {
  if (span.start === old.start && span.end === old.end) return home;
  const { head, tail } = sharedEnds(before.slice(old.start, old.end), after.slice(home.start, home.end));
  const [from, to] = [home.start + span.start - old.start, home.end - (old.end - span.end)];
  const same = occurrences(after, textAt(before, span)).filter((one) => within(one, home));
  if (same.length) return nearest(same, span.end <= old.start + head ? from : to - (span.end - span.start));
  const inside = span.start <= old.start + head && old.end - tail <= span.end;
  return inside && from < to && after.slice(from, to).trim() ? { start: from, end: to } : null;
}

/** Find an item by its words alone, as when its sentence comes back. */
export function placed(item, text) {
  const home = nearest(occurrences(text, item.sentence), 0);
  if (!home) return { ...item, span: null, home };
  const own = wholeWords(text, item.spanAnswer).filter((one) => within(one, home));
  const span = hasPhrase(item) ? nearest(own, home.start) : home;
  return { ...item, home, span, drift: item.drift === "gone" ? "" : item.drift };
}

/** Give items as they are in an edited text. Their key follows it, and those that it has changed under are flagged. */
export function moved(items, before, after) {
  if (before === after || !items.length) return items;
  const find = finder(before, after);
  return items.map((item) => {
    if (!item.home) return placed(item, after);
    const home = find(item.home);
    if (!home) return { ...item, span: null, home, references: [], drift: "gone" };
    // The answer to a question about "she" stands in another sentence.
    const old = !item.span || within(item.span, item.home) ? item.home : sentenceAround(before, item.span);
    const now = old === item.home ? home : find(old);
    const span = item.span && now && phraseIn(before, after, item.span, old, now);
    const differs = (one, other) => textAt(before, one) !== (other && textAt(after, other));
    const next = { ...item, span, home, references: [] };
    if (differs(item.home, home)) Object.assign(next, { sentence: textAt(after, home), drift: "changed" });
    if (item.span && differs(item.span, span)) {
      next.drift = "changed";
      if (span && hasPhrase(item) && folded(item.answer) === folded(textAt(before, item.span))) {
        Object.assign(next, { answer: textAt(after, span), spanAnswer: textAt(after, span), accepted: [] });
      }
    }
    return next;
  });
}
