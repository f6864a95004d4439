// The second view: the text beside the list of cards.

import { languageOf } from "./api.js";
import { Card, move } from "./card.js";
import { byId } from "./dom.js";
import { drawPassage, onAnswerClick, stressAnswer } from "./passage.js";
import { included } from "./questions.js";
import { change, onChange, save, state } from "./store.js";

const list = byId("cards");
/** A card lasts as long as its question, so that drawing again keeps the focus and the field's own undo. */
const cards = new WeakMap();
let current = null;
let dragged = null;

function drawTally() {
  const count = included(state.questions).length;
  byId("tally").textContent = state.questions.length ? `${count} of ${state.questions.length} in the quiz` : "";
  byId("try").disabled = byId("export").disabled = !count;
}

function makeCurrent(question) {
  current = question;
  list.querySelector(".card.current")?.classList.remove("current");
  cards.get(question)?.element.classList.add("current");
  stressAnswer(question);
}

function allowDragging(question, { element }) {
  const over = (isOver) => element.classList.toggle("target", isOver);
  Object.assign(element.querySelector(".number"), {
    ondragstart({ dataTransfer }) {
      dragged = question;
      dataTransfer.setData("application/x-quinductor-question", "");
      dataTransfer.setDragImage(element, 20, 20);
    },
    ondragend: () => (dragged = null),
  });
  element.ondragleave = () => over(false);
  element.ondragover = (event) => {
    if (dragged) event.preventDefault();
    over(dragged !== null && dragged !== question);
  };
  element.ondrop = (event) => {
    if (!dragged) return;
    event.preventDefault();
    over(false);
    move(dragged, state.questions.indexOf(question));
  };
}

function cardOf(question) {
  if (!cards.has(question)) {
    const card = new Card(question, drawTally);
    for (const type of ["focusin", "click"]) card.element.addEventListener(type, () => makeCurrent(question));
    allowDragging(question, card);
    cards.set(question, card);
  }
  return cards.get(question);
}

function drawCards() {
  const wanted = state.questions.map(cardOf);
  const elements = new Set(wanted.map((card) => card.element));
  [...list.children].filter((child) => !elements.has(child)).forEach((child) => child.remove());
  wanted.forEach((card, place) => {
    card.draw();
    if (list.children[place] !== card.element) list.insertBefore(card.element, list.children[place] ?? null);
  });
}

function draw() {
  byId("review").hidden = state.view !== "review";
  const language = languageOf(state.language);
  const caution = language?.experimental ? " (experimental)" : "";
  byId("text-language").textContent = (language?.name ?? state.language) + caution;
  byId("title").value = state.title;
  byId("multiple").checked = state.multiple;
  byId("none").hidden = state.questions.length > 0;
  if (state.view !== "review") showTab("questions");
  drawPassage();
  drawCards();
  drawTally();
  makeCurrent(current);
}

/** A narrow screen shows either the text or the questions. */
function showTab(name) {
  byId("review").dataset.tab = name;
  document
    .querySelectorAll(".tabs button")
    .forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.tab === name));
}

export function showQuestion(question) {
  showTab("questions");
  const card = cardOf(question);
  card.part(".ticked").focus({ preventScroll: true });
  card.element.scrollIntoView({ block: "nearest" });
}

export function setUpReview() {
  document.querySelectorAll(".tabs button").forEach((tab) => (tab.onclick = () => showTab(tab.dataset.tab)));
  showTab("questions");
  byId("title").oninput = ({ target }) => {
    state.title = target.value;
    save();
  };
  byId("multiple").onchange = ({ target }) => change({ multiple: target.checked });
  byId("edit-text").onclick = () => {
    change({ view: "compose" });
    byId("draft").focus();
  };
  onAnswerClick(showQuestion);
  onChange(draw);
}
