// A quiz's text beside its items.

import { add, emptyItem } from "../actions/editing.js";
import { suggestMore } from "../actions/generating.js";
import { included } from "../model/item.js";
import { quizOf, set } from "../model/library.js";
import { addressOf, go, openDialog, redraw, screen } from "../screen.js";
import { info } from "../server.js";
import { useState } from "../vendor/hooks.js";
import { kindName, say } from "../words.js";
import { AskForm } from "./asking.js";
import { Card } from "./card.js";
import { packName } from "./compose.js";
import { button, checkbox, choice, el, tabs } from "./elements.js";
import { Passage } from "./passage.js";

function toolbar(id, quiz, count) {
  const onInput = ({ target }) => set(id, { title: target.value }, "title");
  const labels = { "aria-label": say("title"), placeholder: say("name_it"), dir: quiz.title ? "auto" : undefined };
  const multiple = checkbox("#multiple", quiz.multiple, (wanted) => set(id, { multiple: wanted }));
  return el(
    "div.row.toolbar",
    null,
    el("input#title", { value: quiz.title, maxLength: 200, onInput, ...labels }),
    el("label.check", null, multiple, say("multiple_choice")),
    button("#try", () => go(id, "practice"), say("try_quiz"), { disabled: !count }),
    button("#export.primary", () => openDialog("export"), say("export")),
  );
}

function Adding({ language }) {
  const [type, setType] = useState("mixed");
  const options = ["mixed", ...info.types].map((one) => [one, kindName(one)]);
  const writeOwn = () => add(emptyItem(type === "mixed" ? "question" : type, language), ".question textarea");
  return el(
    "div.row.adding",
    null,
    choice("#new-kind", type, options, setType, { "aria-label": say("kinds") }),
    button("#more", () => suggestMore(type), say("suggest_more")),
    button("#write", writeOwn, say("write_own")),
  );
}

export function Review({ id }) {
  const quiz = quizOf(id);
  const [count, total] = [included(quiz.items).length, quiz.items.length];
  const card = (item, place) => el(Card, { key: item.id, item, place, quiz, current: item.id === screen.current });
  return el(
    "div#review.panes",
    { "data-tab": screen.tab },
    el("h1.unseen", null, quiz.title.trim() || say("untitled")),
    toolbar(id, quiz, count),
    tabs({ "": say("questions"), text: say("text") }, screen.tab, (tab) => redraw({ tab })),
    el(
      "section.text-pane.panel",
      { "aria-labelledby": "text-heading" },
      el(
        "div.row.heading",
        null,
        el("h2#text-heading", null, say("text")),
        el("span#text-language.note", null, packName(quiz.language)),
        el("a#edit-text.button.quiet.push", { href: addressOf(id, "text") }, say("edit_text")),
      ),
      el(Passage, { quiz, current: screen.current }),
      el(AskForm, { quiz }),
    ),
    el(
      "section.question-pane",
      { "aria-labelledby": "question-heading" },
      el(
        "div.row.heading",
        null,
        el("h2#question-heading", { tabIndex: -1, "data-start": true }, say("questions")),
        total > 0 && el("span#tally.note", null, say("tally", { count, total })),
        total > 0 && el("span.note.push.hint", null, say("read_each")),
      ),
      !total && el("p#none.panel.none", null, say("no_items")),
      el("ol#cards", null, quiz.items.map(card)),
      el(Adding, { language: quiz.language }),
    ),
  );
}
