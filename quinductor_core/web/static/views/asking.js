// An item for a phrase of the text: one of the server's, a gap, or the teacher's own.

import { add, recast } from "../actions/editing.js";
import { itemsFor, pointsOf } from "../actions/generating.js";
import { makeItem } from "../model/item.js";
import { quizOf } from "../model/library.js";
import { occurrences, sentenceAround, textAt, wholeWords } from "../model/spans.js";
import { openDialog, screen, warn, working } from "../screen.js";
import { writing } from "../server.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { say } from "../words.js";
import { button, el, submitting } from "./elements.js";
import { Dialog } from "./notices.js";
import { markedSentence, selectedSpan } from "./passage.js";

const MOST_OFFERS = 4;

function ask(quiz, phrase, selected) {
  const [{ text }, id] = [quiz, screen.id];
  // The selection tells which of several like phrases is meant.
  const chosen = selected && textAt(text, selected) === phrase ? selected : null;
  const span = chosen ?? wholeWords(text, phrase)[0] ?? occurrences(text, phrase)[0];
  if (!span) return warn(say("not_in_text", { phrase }));
  working(say("searching"), async (work) => {
    const { items } = await itemsFor(quiz, { answer: pointsOf(text, span), max_questions: MOST_OFFERS }, work);
    const home = sentenceAround(text, span);
    const own = makeItem({ answer: textAt(text, span), sentence: textAt(text, home), span, home });
    const offers = [...items, recast(own, "gap", quiz)];
    if (screen.id === id && quizOf(id).text === text) openDialog("ask", { quiz, own, offers });
  });
}

export function AskForm({ quiz }) {
  const [field, selected] = [useRef(), useRef(null)];
  useLayoutEffect(() => {
    const take = () => {
      const span = selectedSpan();
      if (span) [selected.current, field.current.value] = [span, textAt(quiz.text, span)];
    };
    document.addEventListener("selectionchange", take);
    return () => document.removeEventListener("selectionchange", take);
  }, [quiz.text]);
  const labels = { "aria-label": say("select_phrase"), placeholder: say("select_phrase") };
  return el(
    "form#ask.row.under",
    submitting(() => ask(quiz, field.current.value, selected.current)),
    el("input#phrase", { ref: field, autocomplete: "off", required: true, "data-scratch": true, ...labels }),
    el("button#ask-button", null, say("ask_about_it")),
  );
}

export function AskDialog({ quiz, own, offers, close }) {
  const [field, language] = [useRef(), writing(quiz.language)];
  const take = (item) => {
    close();
    document.getElementById("phrase").value = "";
    add(item);
  };
  const offer = (item) => button("", () => take(item), [item.question, el("span.note", null, item.answer)], language);
  const input = el("input#own-question", { ref: field, autocomplete: "off", required: true, ...language });
  return el(
    Dialog,
    { id: "ask-dialog", title: say("ask_heading"), close },
    el("p#ask-context.context", language, markedSentence(quiz.text, own)),
    el("div#offers.menu", null, offers.map(offer)),
    el(
      "form#own.row",
      submitting(() => take({ ...own, question: field.current.value.trim() })),
      el("label.stack.fill", null, say("write_own"), input),
      el("button.primary", null, say("add")),
    ),
  );
}
