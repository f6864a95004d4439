// Choosing the chapters or the pages of a long document.

import { sentences, toPoints } from "../model/spans.js";
import { info } from "../server.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { say } from "../words.js";
import { checkbox, el, submitting } from "./elements.js";
import { Dialog } from "./notices.js";

/** A stretch with no heading is cut into parts of about this length. */
const PART = 20_000;
const [MOST_ROWS, OPENING] = [500, 60];

/** Cut a text into rows that follow one another: at its headings, and wherever those are too far apart. */
function rowsOf({ text, sections }) {
  const levels = [...new Set(sections.map(({ level }) => level))].sort((one, other) => one - other);
  const shown = levels.filter((most) => sections.filter(({ level }) => level <= most).length <= MOST_ROWS);
  const headings = sections.filter(({ level }) => shown.includes(level));
  const starts = new Map([[0, {}], ...headings.map((one) => [one.start, { ...one, depth: shown.indexOf(one.level) }])]);
  const heads = [...starts].map(([start, one]) => ({ depth: 0, ...one, start }));
  const rows = heads.flatMap((head, place) => {
    const [own, end] = [[head], heads[place + 1]?.start ?? text.length];
    for (const { start } of end - head.start > 2 * PART ? sentences(text) : []) {
      if (start < end && start - own.at(-1).start > PART) own.push({ start, depth: head.depth + (head.title ? 1 : 0) });
    }
    return own;
  });
  const opening = (start) => `${text.slice(start, start + OPENING).replace(/\s+/g, " ")}…`;
  return rows.map((one, place) => ({ title: opening(one.start), ...one, end: rows[place + 1]?.start ?? text.length }));
}

/** Give the span of some pages, widened to whole sentences. */
function pagesSpan({ text, pages }, first, last) {
  const [start, end] = [pages[first - 1], pages[last] ?? text.length];
  const own =
    first <= last && last <= pages.length ? sentences(text).filter((one) => one.end > start && one.start < end) : [];
  return own.length ? [{ start: own[0].start, end: own.at(-1).end }] : [];
}

function sectionList(rows, ticked, setTicked) {
  const row = ({ title, depth }, place) => {
    const after = rows.findIndex((other, at) => at > place && other.depth <= depth);
    const stop = after < 0 ? rows.length : after;
    // A heading takes those under it along.
    const onToggle = (wanted) => setTicked(rows.map((_, at) => (place <= at && at < stop ? wanted : ticked[at])));
    return el(
      "label.check",
      { style: { paddingInlineStart: `${Math.min(depth, 4)}rem` } },
      checkbox("", Boolean(ticked[place]), onToggle),
      el("span.fill", null, el("bdi", null, title)),
      el("span.note", null, say("characters", { count: rows[stop - 1].end - rows[place].start })),
    );
  };
  return el("div#sections", { role: "group", "aria-label": say("choose_part") }, rows.map(row));
}

export function PartsDialog({ whole, use, close }) {
  const rows = useMemo(() => rowsOf(whole), [whole]);
  const [{ ticked, range }, choose] = useState({ ticked: [], range: ["", ""] });
  const [limit, total, pageCount] = [info.limits.text_characters, toPoints(whole.text), whole.pages.length];
  const spans = range.some(Boolean)
    ? pagesSpan(whole, Number(range[0] || 1), Number(range[1] || pageCount))
    : rows.filter((_, place) => ticked[place]);
  const isAll = !range.some(Boolean) && !spans.length;
  const parted = ({ start, end }, place) =>
    (spans[place - 1]?.end < start ? "\n\n" : "") + whole.text.slice(start, end);
  const text = isAll ? whole.text : spans.map(parted).join("").trim();
  const count = [...text].length;
  const fits = count > 0 && count <= limit;
  const page = (label, place) => {
    const onInput = ({ target }) => choose({ ticked: [], range: range.with(place, target.value) });
    const bounds = { min: 1, max: pageCount, placeholder: place ? pageCount : 1 };
    return el(
      "label.stack",
      null,
      say(label),
      el(`input#${label}`, { type: "number", ...bounds, value: range[place], onInput }),
    );
  };
  const finish = () => {
    if (!fits) return;
    close();
    use(text);
  };
  return el(
    Dialog,
    { id: "parts-dialog", title: say("choose_part"), close },
    el(
      "form",
      submitting(finish),
      el("p", null, say(total > limit ? "too_long" : "long_document", { count: total, limit })),
      pageCount > 1 && el("div.row.pages", null, page("from_page", 0), page("to_page", 1)),
      rows.length > 1 && sectionList(rows, ticked, (now) => choose({ ticked: now, range: ["", ""] })),
      el(
        "div.row",
        null,
        el("span#chosen.note.fill", { role: "status", class: !fits && "over" }, say("characters", { count })),
        el("button#use.primary", { "aria-disabled": !fits }, say(isAll ? "use_all" : "use_part")),
      ),
    ),
  );
}
