// The list of the quizzes in this browser.

import { copyTitle, saveQuiz, titleOf } from "../actions/files.js";
import { doInLibrary, step } from "../actions/undoing.js";
import { entries, erase } from "../model/keeping.js";
import { create, draftOf, listed, set, setDeleted } from "../model/library.js";
import { folded } from "../model/spans.js";
import { addressOf, focus, tell } from "../screen.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { languageName, say, speech } from "../words.js";
import { button, el, iconButton, submitting } from "./elements.js";

const OPENING = 200;
const searched = new WeakMap();

function matches(quiz, query) {
  if (!query) return true;
  const said = () => quiz.items.flatMap(({ question, answer }) => [question, answer]);
  if (!searched.has(quiz)) searched.set(quiz, folded([quiz.title, quiz.text, ...said()].join("|")));
  return query.split(/\s+/).every((word) => searched.get(quiz).includes(folded(word)));
}

function rename(id, title) {
  const [old, to] = [draftOf(id).title, (name) => () => entries.has(id) && set(id, { title: name })];
  if (title !== old.trim()) doInLibrary({ future: to(title), past: to(old) });
}

/** Delete a quiz or, with `deleted` false, bring it into the list. */
const toggle = (id, deleted) =>
  doInLibrary({ future: () => setDeleted(id, deleted), past: () => setDeleted(id, !deleted) });

function duplicate(id) {
  const title = copyTitle(draftOf(id));
  const copy = create({ ...draftOf(id), title });
  toggle(copy, false);
  focus(`[href="${addressOf(copy)}"]`);
}

function discard(id) {
  toggle(id, true);
  tell(say("deleted", { title: titleOf(draftOf(id)) }), { [say("undo")]: () => step("past") });
  focus("[data-start]");
}

function Renaming({ id, done }) {
  const field = useRef();
  useLayoutEffect(() => field.current.select(), []);
  const onBlur = ({ target }) => {
    done();
    rename(id, target.value.trim());
  };
  const leave = () => {
    const pen = field.current.closest("li").querySelector(".rename");
    field.current.blur();
    pen.focus();
  };
  const onKeyDown = ({ key, target }) => {
    if (key !== "Escape") return;
    target.value = draftOf(id).title;
    leave();
  };
  const properties = { ref: field, defaultValue: draftOf(id).title, dir: "auto", maxLength: 200, "data-scratch": true };
  return el("form", submitting(leave), el("input", { ...properties, onBlur, onKeyDown, "aria-label": say("title") }));
}

function Row({ id, quiz, updated }) {
  const [renaming, setRenaming] = useState(false);
  const title = titleOf(quiz);
  const tool = (name, picture, action) => iconButton(`.${name}`, picture, say(name, { title }), action);
  const when = new Date(updated).toLocaleString(speech.code, { dateStyle: "medium", timeStyle: "short" });
  const facts = [say("item_count", { count: quiz.items.length }), quiz.language && languageName(quiz.language), when];
  return el(
    "li.panel.entry",
    null,
    el(
      "div.fill",
      null,
      renaming
        ? el(Renaming, { id, done: () => setRenaming(false) })
        : el("a", { href: addressOf(id) }, el("bdi", null, title)),
      el("p.opening", { dir: "auto" }, quiz.text.slice(0, OPENING).replace(quiz.title, "")),
      el("p.note", null, facts.filter(Boolean).join(" · ")),
    ),
    el(
      "div.tools",
      null,
      tool("rename", "pen", () => setRenaming(true)),
      tool("duplicate", "copy", () => duplicate(id)),
      tool("save", "save", () => saveQuiz(id)),
      tool("delete", "bin", () => discard(id)),
    ),
  );
}

function bin(deleted) {
  const row = ({ id, quiz }) =>
    el(
      "li.row",
      { key: id },
      el("span.fill", null, el("bdi", null, titleOf(quiz))),
      button(".restore.quiet", () => toggle(id, false), say("restore")),
    );
  const empty = () => confirm(say("erase_warning")) && deleted.forEach(({ id }) => erase(id));
  return el(
    "details#bin",
    null,
    el("summary", null, say("bin", { count: deleted.length })),
    el("ul", null, deleted.map(row)),
    button("#erase", empty, say("erase")),
  );
}

export function Library() {
  const [query, setQuery] = useState("");
  const all = listed();
  const deleted = all.filter((one) => one.deleted);
  const shown = all.filter((one) => !one.deleted && matches(one.quiz, query.trim()));
  const searching = { type: "search", dir: query ? "auto" : undefined, placeholder: say("search"), value: query };
  const onInput = ({ target }) => setQuery(target.value);
  return el(
    "div#library.column",
    null,
    el("h1", { tabIndex: -1, "data-start": true }, say("library")),
    el("p.lead", null, say("library_lead")),
    el(
      "div.row.finding",
      null,
      el("input#search", { ...searching, "aria-label": say("search"), "data-scratch": true, onInput }),
      button("#open", () => document.getElementById("file").click(), say("open_file")),
      el("a.button.primary", { href: "#new" }, say("new_quiz")),
    ),
    el(
      "ul#quizzes",
      null,
      shown.map((entry) => el(Row, { ...entry, key: entry.id })),
    ),
    !shown.length && el("p.panel.none", { role: "status" }, say("no_quizzes")),
    deleted.length > 0 && bin(deleted),
  );
}
