// The first view: the text box, the language, and making the questions.

import { generate, info, writing } from "./api.js";
import { byId, counted, element, onSubmit } from "./dom.js";
import { cancelWork, tell, warn, working } from "./notices.js";
import { CHOICES, fromPairs, merged } from "./questions.js";
import { toPoints } from "./spans.js";
import { blank, change, changeUndoably, onChange, save, state } from "./store.js";

const FIELDS = { draft: "draft", language: "chosenLanguage", count: "count" };
const LONGEST_HEADING = 80;

function drawLength() {
  const length = toPoints(state.draft);
  const limit = info.limits.text_characters;
  const over = length > limit;
  byId("length").classList.toggle("over", over);
  const remedy = over ? `. Shorten the text to ${limit.toLocaleString("en")}.` : "";
  byId("length").textContent = length ? counted(length, "character") + remedy : "";
  byId("example").hidden = length > 0;
  byId("draft").dir = state.chosenLanguage && length ? writing(state.chosenLanguage).dir : "auto";
}

function draw() {
  byId("compose").hidden = state.view !== "compose";
  for (const [id, key] of Object.entries(FIELDS)) {
    if (byId(id).value !== state[key]) byId(id).value = state[key];
  }
  // The chosen language's pack may have been removed since.
  if (byId("language").selectedIndex < 0) byId("language").value = "";
  byId("back").hidden = byId("new-quiz").hidden = !state.text;
  byId("keeping").hidden = !state.questions.some((one) => one.touched);
  drawLength();
}

function headingOf(text) {
  const heading = text.trimStart().match(/^(.*[^\s\p{P}])[ \t]*\n\s*\n/u)?.[1] ?? "";
  return heading.length <= LONGEST_HEADING ? heading : "";
}

async function makeQuestions(signal) {
  const text = state.draft;
  const request = { text, language: byId("language").value || null, max_questions: Number(state.count) || null };
  const { language, pairs, warnings } = await generate({ ...request, choices: CHOICES }, signal);
  const questions = merged(state, text, fromPairs(text, pairs));
  const title = state.title === headingOf(state.text) ? headingOf(text) : state.title;
  const values = { view: "review", text, language, questions, title };
  const kept = questions.filter((one) => one.touched).length;
  if (state.questions.length) {
    const news = `The quiz now has ${counted(questions.length, "question")}`;
    changeUndoably(values, kept ? `${news}, with the ${kept} that you changed or added.` : `${news}.`);
  } else {
    change(values);
    if (questions.length) tell(`Made ${counted(questions.length, "question")}.`);
  }
  if (warnings.length) warn(warnings.join(" "));
  byId("question-heading").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function startAfresh() {
  if (!confirm("Start a new quiz? This one’s text and questions will be cleared.")) return;
  cancelWork();
  changeUndoably({ ...blank(), count: state.count }, "The quiz was cleared.");
  byId("draft").focus();
}

export function setUpCompose() {
  for (const { code, name, experimental } of [...info.languages].sort((one, other) =>
    one.name.localeCompare(other.name),
  )) {
    byId("language").append(element("option", { value: code }, experimental ? `${name} (experimental)` : name));
  }
  for (const [id, key] of Object.entries(FIELDS)) {
    byId(id).addEventListener("input", () => {
      state[key] = byId(id).value;
      save();
      drawLength();
    });
  }
  byId("example").onclick = () => {
    change({ draft: byId("example-text").content.textContent, chosenLanguage: "" });
    byId("generate").focus();
  };
  byId("back").onclick = () => {
    change({ view: "review" });
    byId("question-heading").focus();
  };
  byId("new-quiz").onclick = startAfresh;
  onSubmit("compose", () => {
    if (state.draft.trim()) return working("Making questions…", makeQuestions);
    warn("There is no text yet. Paste one, or open a file.");
    byId("draft").focus();
  });
  onChange(draw);
}
