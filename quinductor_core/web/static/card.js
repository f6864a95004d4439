// One question's card: its fields and its buttons.

import { writing } from "./api.js";
import { byId, fromTemplate } from "./dom.js";
import { complete, markedSentence, wrongAnswers } from "./questions.js";
import { change, changeUndoably, save, state } from "./store.js";

const LABELS = {
  ".ticked": "Include question #",
  ".question textarea": "Question #",
  ".answer textarea": "Answer to question #",
  ".wrongs textarea": "A wrong answer to question #",
  ".wrongs button": "Remove this wrong answer to question #",
  ".up": "Move question # up",
  ".down": "Move question # down",
  ".remove": "Remove question #",
};

export function move(question, place) {
  const questions = state.questions.filter((one) => one !== question);
  questions.splice(place, 0, question);
  question.touched = true;
  change({ questions });
}

function remove(question) {
  const place = state.questions.indexOf(question);
  const questions = state.questions.filter((one) => one !== question);
  changeUndoably({ questions, removed: [...state.removed, question.key] }, `Removed question ${place + 1}.`);
  const neighbour = byId("cards").children[Math.min(place, questions.length - 1)];
  (neighbour?.querySelector(".ticked") ?? byId("question-heading")).focus();
}

function flagOf(question) {
  if (!question.ticked) return "";
  if (!complete(question)) return "Left out of the quiz until it has a question and an answer.";
  if (question.stale) return "Its sentence is no longer in the text. Check that it still fits.";
  return state.multiple && !wrongAnswers(question).length ? "With no wrong answers, this stays an open question." : "";
}

export class Card {
  /** `onEdit` is called after each keystroke. */
  constructor(question, onEdit) {
    this.question = question;
    this.onEdit = onEdit;
    this.element = Object.assign(fromTemplate("card"), { dir: writing(question.language).dir });
    this.bind(this.part(".question"), question, "question", "The question");
    this.bind(this.part(".answer"), question, "answer", "The answer");
    Object.assign(this.part(".context"), { lang: question.language }).append(...markedSentence(question));
    this.drawWrongs();
    this.part(".ticked").onchange = ({ target }) => {
      Object.assign(question, { ticked: target.checked, touched: true });
      change();
    };
    this.part(".add").onclick = () => {
      this.setWrongs([...question.distractors, ""]);
      this.part(".wrongs > :last-child textarea").focus();
    };
    this.part(".up").onclick = () => this.step(-1, ".up", ".down");
    this.part(".down").onclick = () => this.step(1, ".down", ".up");
    this.part(".remove").onclick = () => remove(question);
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  bind(box, owner, key, placeholder) {
    const field = Object.assign(box.firstElementChild, { placeholder, lang: this.question.language });
    field.value = box.dataset.value = owner[key];
    field.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    };
    field.oninput = () => {
      owner[key] = box.dataset.value = field.value;
      this.question.touched = true;
      save();
      this.draw();
      this.onEdit();
    };
  }

  drawWrongs() {
    const { distractors } = this.question;
    const rows = distractors.map((_, place) => {
      const row = fromTemplate("wrong");
      this.bind(row.querySelector(".grow"), distractors, place, "A wrong answer");
      row.querySelector("button").onclick = () => {
        this.setWrongs(distractors.filter((_, other) => other !== place));
        this.part(".add").focus();
      };
      return row;
    });
    this.part(".wrongs").replaceChildren(...rows);
  }

  setWrongs(distractors) {
    Object.assign(this.question, { distractors, touched: true });
    this.drawWrongs();
    change();
  }

  step(distance, button, opposite) {
    move(this.question, state.questions.indexOf(this.question) + distance);
    this.part(this.part(button).disabled ? opposite : button).focus();
  }

  draw() {
    const number = state.questions.indexOf(this.question) + 1;
    for (const [selector, label] of Object.entries(LABELS)) {
      this.element
        .querySelectorAll(selector)
        .forEach((part) => part.setAttribute("aria-label", label.replace("#", number)));
    }
    this.element.classList.toggle("off", !this.question.ticked);
    this.part(".number").textContent = number;
    this.part(".ticked").checked = this.question.ticked;
    this.part(".choices").hidden = !state.multiple;
    this.part(".up").disabled = number === 1;
    this.part(".down").disabled = number === state.questions.length;
    const flag = flagOf(this.question);
    this.part(".flag bdi").textContent = flag;
    this.part(".flag").hidden = !flag;
  }
}
