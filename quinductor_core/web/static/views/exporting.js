// Saving the quiz in one of the exporters' formats.

import { download, saveQuiz, titleOf } from "../actions/files.js";
import { included } from "../model/item.js";
import { quizOf } from "../model/library.js";
import { EXTENSION } from "../model/quiz-file.js";
import { recordsOf } from "../model/records.js";
import { screen, tell, warn, working } from "../screen.js";
import { exported, info } from "../server.js";
import { say, speech } from "../words.js";
import { button, el } from "./elements.js";
import { Dialog } from "./notices.js";

/** In the order shown, each with its product's name if it has one. A plugin's format follows, under its own. */
const KNOWN = new Map(
  Object.entries({
    html: "",
    docx: "Word",
    practice: "",
    moodle: "Moodle XML",
    gift: "GIFT",
    qti: "QTI",
    h5p: "H5P",
    kahoot: "Kahoot!",
    quizlet: "Quizlet",
    anki: "Anki",
    csv: "CSV",
    quiz: "",
  }),
);

function save({ name, extension }, close) {
  const quiz = quizOf(screen.id);
  if (name === "quiz") {
    close();
    return saveQuiz(screen.id);
  }
  working(say("exporting"), async (work) => {
    const request = { format: name, title: titleOf(quiz), pairs: recordsOf(quiz), passage: quiz.text, seed: quiz.seed };
    const { content, notes } = await exported(request, work);
    close();
    tell(say("saved_as", { name: download(content, quiz, extension) }));
    if (notes.length) warn(notes.join("\n"));
  });
}

export function ExportDialog({ close }) {
  const { items } = quizOf(screen.id);
  const count = included(items).length;
  const rank = ({ name }) => (KNOWN.has(name) ? [...KNOWN.keys()].indexOf(name) : KNOWN.size);
  const formats = [...info.formats.filter(({ name }) => name !== "quiz"), { name: "quiz", extension: EXTENSION }];
  const offer = (format) => {
    const { name, extension } = format;
    const label = KNOWN.get(name) || (speech.words[`format_${name}`] ?? name);
    const use = speech.words[`use_${name}`] ?? say("use_plugin");
    const content = [el("span", null, el("bdi", null, label), el("code", { dir: "ltr" }, extension)), el("span.note", null, use)];
    return button("", () => save(format, close), content, { value: name, disabled: !count && name !== "quiz" });
  };
  return el(
    Dialog,
    { id: "export-dialog", title: say("export"), close },
    el("p.note", null, say("tally", { count, total: items.length })),
    el("div#formats.menu", null, formats.sort((one, other) => rank(one) - rank(other)).map(offer)),
  );
}
