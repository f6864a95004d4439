// Taking a quiz as a pupil. The page and the file of the format `practice` share this, so it calls no server.

import { nearest, occurrences, sentenceAround, toUnits } from "../model/spans.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { say } from "../words.js";
import { button, el, reveal, submitting, tabs } from "./elements.js";
import { taskOf } from "./tasks.js";

/** Find the sentence of the text that a record is about. */
function sentenceOf(record, text) {
  const span = { start: toUnits(text, record.answer_start), end: toUnits(text, record.answer_end) };
  const found = nearest(occurrences(text, record.sentence), span.start);
  return found ?? (span.start < span.end && span.end <= text.length ? sentenceAround(text, span) : null);
}

/** Enter leads on to the next question. It must not end the quiz early. */
function advance(event) {
  const next = event.target.closest("li")?.nextElementSibling;
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input") || !next) return;
  event.preventDefault();
  next.querySelector("input, select, button")?.focus();
}

function verdict({ record, task, reply, right, claimed, claim, show, writing }) {
  const words = right || claimed ? `✓ ${say("right")}` : `✗ ${say(task.isAnswered(reply) ? "wrong" : "unanswered")}`;
  const claimable = !right && task.typed && task.isAnswered(reply);
  return el(
    "div.outcome",
    null,
    el("p.verdict", { class: (right || claimed) && "correct" }, words),
    !right && el("div.expected", null, el("span.note", null, say("expected")), el("p", writing, task.expected)),
    !right && record.sentence && !record.parts.length && el("p.context", writing, record.sentence),
    el(
      "div.row",
      null,
      claimable && button(".claim.small", claim, say("i_was_right"), { "aria-pressed": claimed }),
      show && button(".show.quiet.small", show, say("show_in_text")),
    ),
  );
}

function Attempt({ records, text, truths, writing, show, again }) {
  const tasks = useMemo(() => records.map((record) => taskOf(record, truths)), []);
  const [replies, setReplies] = useState(() => tasks.map((task) => task.empty));
  const [claims, setClaims] = useState(null);
  const [checked, result] = [claims !== null, useRef()];
  useLayoutEffect(() => result.current?.focus(), [checked]);
  const rights = checked ? tasks.map((task, place) => task.isRight(replies[place])) : [];
  const question = (task, place) => {
    const [record, reply] = [records[place], replies[place]];
    const set = (given) => setReplies((all) => all.map((one, at) => (at === place ? given : one)));
    const claim = () => setClaims(claims.map((one, at) => (at === place ? !one : one)));
    const span = checked && sentenceOf(record, text);
    const marks = {
      right: rights[place],
      claimed: claims?.[place],
      claim,
      show: span && (({ currentTarget }) => show(span, currentTarget)),
    };
    const legend = el("legend", null, el("span.number", null, place + 1), el("span", null, task.prompt));
    return el(
      "li.panel",
      null,
      el("fieldset", { ...writing, disabled: checked }, legend, task.fields(`q${place}`, reply, set, checked)),
      checked && verdict({ record, task, reply, writing, ...marks }),
    );
  };
  const count = rights.filter((right, place) => right || claims[place]).length;
  return el(
    "form#quiz.question-pane",
    submitting(() => setClaims(tasks.map(() => false))),
    checked &&
      el(
        "h2#result",
        { ref: result, tabIndex: -1, "aria-live": "polite" },
        say("result", { count, total: tasks.length }),
      ),
    el("ol#quiz-items", { onKeyDown: advance }, tasks.map(question)),
    checked
      ? button("#again.primary", again, say("start_again"))
      : el("button#check.primary", { key: "check" }, say("check")),
  );
}

/** `truths` are the words for true and false, and `writing` is the `lang` and `dir` of the quiz. */
export function Practice({ title, children, ...quiz }) {
  const [{ round, tab, span }, setState] = useState({ round: 0, tab: "", span: null });
  const { text, writing } = quiz;
  const [passage, heading, asker] = [useRef(), useRef(), useRef()];
  useLayoutEffect(() => {
    const mark = span && passage.current.querySelector("mark");
    reveal(mark, passage.current);
    mark?.focus({ preventScroll: true });
  }, [span]);
  // On a narrow screen, the way back from the text leads to the question that it was shown for.
  useLayoutEffect(() => {
    if (!tab) asker.current?.focus();
  }, [tab]);
  const show = (shown, pressed) => {
    asker.current = pressed;
    setState({ round, tab: "text", span: { ...shown } });
  };
  const again = () => {
    setState({ round: round + 1, tab: "", span: null });
    heading.current.focus();
  };
  const marked = span && el("mark.current", { tabIndex: -1 }, text.slice(span.start, span.end));
  const properties = { ref: passage, tabIndex: 0, role: "document", "aria-label": say("text"), ...writing };
  const content = span ? [text.slice(0, span.start), marked, text.slice(span.end)] : text;
  return el(
    "div#practice.panes",
    { "data-tab": tab, class: !text && "alone" },
    el(
      "div.row.toolbar",
      null,
      el("h1#quiz-heading.fill", { ref: heading, tabIndex: -1, "data-start": true }, el("bdi", null, title)),
      children,
    ),
    text && tabs({ "": say("questions"), text: say("text") }, tab, (name) => setState({ round, span, tab: name })),
    text && el("div.text-pane.panel", null, el("div#quiz-text.prose", properties, content)),
    el(Attempt, { ...quiz, key: round, show, again }),
  );
}
