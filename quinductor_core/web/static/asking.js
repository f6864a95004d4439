// A question for a phrase of the text: one of the server's, or the teacher's own.

import { generate, writing } from "./api.js";
import { byId, element, onSubmit } from "./dom.js";
import { openDialog, tell, warn, working } from "./notices.js";
import { selectedSpan } from "./passage.js";
import { CHOICES, fromPairs, makeQuestion, markedSentence } from "./questions.js";
import { showQuestion } from "./review.js";
import { occurrences, sentenceAround, toPoints } from "./spans.js";
import { change, state } from "./store.js";

const MOST_OFFERS = 5;
const phrase = byId("phrase");
/** The last selection, until something is typed over it. It tells which of several like phrases is meant. */
let selected = null;

const wordsAt = ({ start, end }) => state.text.slice(start, end).replace(/\s+/g, " ");

function add(question) {
  byId("ask-dialog").close();
  phrase.value = "";
  const known = state.questions.find((one) => one.key === question.key && one.question === question.question);
  const kept = Object.assign(known ?? question, { ticked: true, touched: true });
  change({ questions: known ? state.questions : [...state.questions, kept] });
  showQuestion(kept);
  const number = state.questions.indexOf(kept) + 1;
  tell(known ? `That is question ${number} already.` : `Added question ${number}.`);
}

function offer(span, questions) {
  const sentence = questions[0]?.sentence ?? sentenceAround(state.text, span);
  const own = (question) =>
    makeQuestion(state.text, span, { question, answer: wordsAt(span), sentence, language: state.language });
  const attributes = writing(state.language);
  const buttons = questions.map((one) =>
    element(
      "button",
      { ...attributes, onclick: () => add(one) },
      one.question,
      element("span", { className: "note" }, one.answer),
    ),
  );
  Object.assign(byId("ask-context"), attributes).replaceChildren(...markedSentence(own("")));
  byId("ask-note").textContent = buttons.length
    ? "Choose a question to add, or write your own."
    : "Quinductor has no question for this phrase. Write your own, or select a whole subject, object, place or date.";
  byId("offers").replaceChildren(...buttons);
  Object.assign(byId("own-question"), attributes, { value: "" });
  byId("own").onsubmit = (event) => {
    event.preventDefault();
    add(own(byId("own-question").value.trim()));
  };
  openDialog("ask-dialog");
  (buttons[0] ?? byId("own-question")).focus();
}

/** Find what was typed, as a whole word where it is one. */
function typedSpan() {
  const spans = phrase.value.trim() ? occurrences(state.text, phrase.value, "i") : [];
  const whole = ({ start, end }) => !/[\p{L}\p{N}]/u.test(state.text.charAt(start - 1) + state.text.charAt(end));
  return spans.find(whole) ?? spans[0];
}

function ask() {
  const span = selected && wordsAt(selected) === phrase.value ? selected : typedSpan();
  if (!span) return warn(`“${phrase.value}” is not in the text. Type it as it stands there, or select it.`);
  const { text, language } = state;
  const answer = [toPoints(text, span.start), toPoints(text, span.end)];
  working("Looking for questions…", async (signal) => {
    const { pairs } = await generate({ text, language, answer, max_questions: MOST_OFFERS, choices: CHOICES }, signal);
    if (text === state.text) offer(span, fromPairs(text, pairs));
  });
}

export function setUpAsking() {
  document.addEventListener("selectionchange", () => {
    const span = selectedSpan();
    if (span) [selected, phrase.value] = [span, wordsAt(span)];
  });
  phrase.oninput = () => (selected = null);
  onSubmit("ask", ask);
}
