// Trying the quiz as a pupil would.

import { writing } from "./api.js";
import { byId, element, onSubmit } from "./dom.js";
import { openDialog } from "./notices.js";
import { included, markedSentence, wrongAnswers } from "./questions.js";
import { bare } from "./spans.js";
import { state } from "./store.js";

let asked = [];

function shuffled(values) {
  const drawn = values.map((value) => ({ value, lot: Math.random() }));
  return drawn.sort((one, other) => one.lot - other.lot).map(({ value }) => value);
}

function fieldsFor(question, name) {
  const wrongs = state.multiple ? wrongAnswers(question) : [];
  if (!wrongs.length) return [element("input", { type: "text", name, autocomplete: "off", ariaLabel: "Your answer" })];
  return shuffled([question.answer, ...wrongs]).map((value) =>
    element("label", { className: "check" }, element("input", { type: "radio", name, value }), value),
  );
}

function start() {
  asked = included(state.questions).map((question, place) => {
    const legend = element("legend", {}, `${place + 1}. ${question.question}`);
    return {
      question,
      box: element("fieldset", writing(question.language), legend, ...fieldsFor(question, `q${place}`)),
    };
  });
  byId("quiz-items").replaceChildren(...asked.map(({ box }) => box));
  byId("result").textContent = "";
  byId("check").hidden = false;
  byId("again").className = "push";
  asked[0].box.querySelector("input").focus();
}

/** Show whether one question was answered rightly, and tell which. */
function mark({ question, box }) {
  const typed = box.querySelector("[type=text]");
  const given = (typed ?? box.querySelector(":checked"))?.value.trim() ?? "";
  const correct =
    given === question.answer.trim() || Boolean(typed && bare(given) && bare(given) === bare(question.answer));
  for (const radio of box.querySelectorAll("[type=radio]")) {
    radio.parentElement.classList.toggle("correct", radio.value === question.answer);
  }
  const words = correct
    ? ["✓ Right"]
    : [given ? "✗ Expected: " : "Not answered. Expected: ", element("bdi", {}, question.answer)];
  const verdict = element("bdi", { dir: "ltr", lang: "en" }, ...words);
  box.append(element("p", { className: correct ? "verdict correct" : "verdict" }, verdict));
  if (!correct) box.append(element("p", { className: "context" }, ...markedSentence(question)));
  box.disabled = true;
  return correct;
}

function check() {
  byId("result").textContent = `${asked.filter(mark).length} of ${asked.length} right`;
  byId("check").hidden = true;
  byId("again").className = "push primary";
  byId("result").focus();
}

/** Enter leads on to the next question. It must not end the quiz early. */
function advance(event) {
  const next = event.target.closest("fieldset").nextElementSibling;
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.querySelector("input").focus();
}

export function setUpPractice() {
  byId("try").onclick = () => {
    byId("quiz-heading").textContent = state.title || "Quiz";
    Object.assign(byId("quiz-text"), writing(state.language), { textContent: state.text });
    openDialog("quiz-dialog");
    start();
  };
  byId("again").onclick = start;
  byId("quiz-items").addEventListener("keydown", advance);
  onSubmit("quiz", check);
}
