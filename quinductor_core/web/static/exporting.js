// Saving the quiz in one of the exporters' formats.

import { exported, info } from "./api.js";
import { byId, counted, element } from "./dom.js";
import { openDialog, tell, working } from "./notices.js";
import { included, toPair } from "./questions.js";
import { state } from "./store.js";

/** In the order shown. A plugin's format follows, under its own name. */
const KNOWN = new Map([
  ["html", ["Worksheet", "To print, with an answer key"]],
  ["moodle", ["Moodle XML", "For Moodle’s question bank"]],
  ["gift", ["GIFT", "Plain text that Moodle imports"]],
  ["qti", ["QTI", "For Canvas"]],
  ["anki", ["Anki", "A deck of flash cards"]],
  ["csv", ["Spreadsheet", "A row for each question"]],
]);
const URL_LIFE_MILLISECONDS = 60_000;

async function download({ name, extension }, signal) {
  const title = state.title.trim() || "Quiz";
  const pairs = included(state.questions).map((one) => toPair(state.text, one, state.multiple));
  const href = URL.createObjectURL(await exported({ format: name, title, pairs }, signal));
  const file =
    title
      .replace(/[\s\\/:*?"<>|.]+/g, " ")
      .trim()
      .slice(0, 60) || "Quiz";
  element("a", { href, download: file + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MILLISECONDS);
  byId("export-dialog").close();
  tell(`Exported ${counted(pairs.length, "question")} as ${file}${extension}.`);
}

function buttonFor(format) {
  const [label, use] = KNOWN.get(format.name) ?? [format.name, "From a plugin"];
  const onclick = () => working("Exporting…", (signal) => download(format, signal));
  const note = element("span", { className: "note" }, format.extension ? `${use} (${format.extension})` : use);
  return element("button", { value: format.name, onclick }, label, note);
}

export function setUpExporting() {
  const rank = ({ name }) => (KNOWN.has(name) ? [...KNOWN.keys()].indexOf(name) : KNOWN.size);
  byId("formats").append(...[...info.formats].sort((one, other) => rank(one) - rank(other)).map(buttonFor));
  byId("export").onclick = () => {
    const questions = counted(included(state.questions).length, "ticked question");
    byId("export-note").textContent = `${questions}, ${state.multiple ? "with" : "without"} multiple choice.`;
    openDialog("export-dialog");
    byId("formats").firstElementChild?.focus();
  };
}
