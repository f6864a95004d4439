// Files that are dropped, opened or saved. A file never replaces a text: it starts a quiz of its own.

import { create, draftOf, quizOf, set } from "../model/library.js";
import { EXTENSION, opened, written } from "../model/quiz-file.js";
import { retyped } from "../model/quiz.js";
import { toPoints, toUnits } from "../model/spans.js";
import { focus, go, openDialog, redraw, screen, tell, warn, working } from "../screen.js";
import { info, read } from "../server.js";
import { say } from "../words.js";

/** From this length on, the teacher is asked which chapters or pages are wanted. */
const LONG = 15_000;
const URL_LIFE_MILLISECONDS = 60_000;

export const titleOf = (quiz) => quiz.title.trim() || say("untitled");

/** A title is stored and becomes a file's name, so it gets none of the marks that `say` puts around a name. */
export const copyTitle = (quiz) => say("copy_of").replace("{title}", () => titleOf(quiz));

/** Save a file under a quiz's name, and give the file's name. */
export function download(content, quiz, extension) {
  const stem = [...quiz.title.replace(/[\s\\/:*?"<>|.]+/g, " ").trim()].slice(0, 60).join("");
  const [href, name] = [URL.createObjectURL(content), (stem || say("untitled")) + extension];
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MILLISECONDS);
  return name;
}

export function saveQuiz(id) {
  const quiz = quizOf(id);
  const content = new Blob([written(quiz)], { type: "application/octet-stream" });
  tell(say("saved_as", { name: download(content, quiz, EXTENSION) }));
}

/** Join documents into one { text, sections, pages }. Each of several is a section itself. */
function joined(documents) {
  const whole = { text: "", sections: [], pages: [] };
  for (const { source, text, sections, pages } of documents) {
    const offset = whole.text ? (whole.text += "\n\n").length : 0;
    const place = (start) => offset + toUnits(text, start);
    if (documents.length > 1) whole.sections.push({ title: source, level: 0, start: offset });
    else whole.pages = pages.map(place);
    for (const one of sections) whole.sections.push({ ...one, start: place(one.start) });
    whole.text += text;
  }
  return whole;
}

function useText(id, text) {
  if (id && !draftOf(id).text.trim() && !draftOf(id).items.length) set(id, retyped(draftOf(id), text));
  else id = create({ text });
  go(id, "text");
  focus("#generate");
}

async function readFile(file, work) {
  const limit = info.limits.body_bytes;
  if (file.size > limit) throw new Error(say("file_too_large", { limit: limit / 1e6 }));
  // The browser would report a folder as a failure of the network.
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(say("file_unreadable"))));
  if (/\.quiz( ?\(\d+\))?(\.json)?$/i.test(file.name)) return { quiz: opened(new TextDecoder().decode(bytes)) };
  const { documents, warnings } = await read(file.name, bytes, work);
  if (!documents.some((one) => one.text.trim())) throw new Error(say("file_without_text"));
  return { documents: documents.filter((one) => one.text.trim()), warnings };
}

/** Read every file that can be read, and name each of the others. */
export function openFiles([...files]) {
  if (!files.length) return;
  const id = screen.id;
  redraw({ dialog: null });
  working(say("reading"), async (work) => {
    const [results, names, problems] = [[], [], []];
    for (const file of files) {
      try {
        results.push(await readFile(file, work));
        names.push(file.name);
        problems.push(...(results.at(-1).warnings ?? []));
      } catch (error) {
        if (work.signal.aborted) throw error;
        problems.push(`${say("file_not_read", { name: file.name })}\n${error.message}`);
      }
    }
    const ids = results.filter((one) => one.quiz).map((one) => create(one.quiz));
    const whole = joined(results.flatMap((one) => one.documents ?? []));
    const hasParts = whole.sections.length > 1 || whole.pages.length > 1;
    const isLong = toPoints(whole.text) > (hasParts ? LONG : info.limits.text_characters);
    if (isLong) openDialog("parts", { whole, use: (text) => useText(id, text) });
    else if (whole.text) useText(id, whole.text);
    else if (ids.length) go(ids.length === 1 ? ids[0] : null);
    if (names.length) tell(say("files_read", { names: names.join(", ") }));
    if (problems.length) warn(problems.join("\n"));
  });
}

/** Offer the parts of a pasted text that is too long. */
export function shorten(id) {
  working(say("reading"), async (work) => {
    const { documents } = await read("text.txt", new Blob([draftOf(id).text]), work);
    const use = (text) => set(id, retyped(draftOf(id), text));
    openDialog("parts", { whole: joined(documents), use });
  });
}

export function listenForFiles() {
  const onFileDrag = (type, action) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const dropping = type === "dragover" || (type === "dragleave" && event.relatedTarget !== null);
      if (dropping !== screen.dropping) redraw({ dropping });
      action?.(event.dataTransfer.files);
    });
  onFileDrag("dragover");
  onFileDrag("dragleave");
  onFileDrag("drop", openFiles);
}
