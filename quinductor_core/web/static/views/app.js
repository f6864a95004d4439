// The whole page: its header, the view that the address names, a dialog, and the notices.

import { openFiles, titleOf } from "../actions/files.js";
import { canStep, step } from "../actions/undoing.js";
import { entries } from "../model/keeping.js";
import { draftOf, endTyping, quizOf, setDeleted } from "../model/library.js";
import { recordsOf } from "../model/records.js";
import { addressOf, redraw, screen, warn } from "../screen.js";
import { itemWords, loadWords, writing } from "../server.js";
import { useMemo } from "../vendor/hooks.js";
import { say, speech } from "../words.js";
import { AskDialog } from "./asking.js";
import { Compose } from "./compose.js";
import { button, choice, el, iconButton } from "./elements.js";
import { ExportDialog } from "./exporting.js";
import { Library } from "./library.js";
import { Notices } from "./notices.js";
import { PartsDialog } from "./parts.js";
import { Practice } from "./practice.js";
import { Review } from "./review.js";

export const LANGUAGE_KEY = "quinductor-language";
const DIALOGS = { ask: AskDialog, export: ExportDialog, parts: PartsDialog };

async function chooseLanguage(code) {
  await loadWords([code]).catch((error) => warn(error.message));
  redraw();
  try {
    localStorage.setItem(LANGUAGE_KEY, speech.code);
  } catch {
    // With the storage off, the choice lasts until a reload.
  }
}

function header() {
  const stepper = (name, direction) =>
    iconButton(`#${name}`, name, say(name), () => step(direction), { disabled: !canStep(direction) });
  const languages = Object.entries(speech.spoken).sort(([, one], [, other]) => one.localeCompare(other));
  const here = screen.view === "library" ? "page" : undefined;
  return el(
    "header.top",
    null,
    el("span.brand", null, el("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "" }), el("span", null, "Quinductor")),
    el(
      "nav",
      null,
      el("a#library-link.button.quiet", { href: addressOf(), "aria-current": here }, say("library")),
      el("a#new-quiz.button.quiet", { href: "#new" }, say("new_quiz")),
    ),
    el("div.steps.push", null, stepper("undo", "past"), stepper("redo", "future")),
    choice("#speech", speech.code, languages, chooseLanguage, { "aria-label": say("page_language") }),
  );
}

function Trial({ id }) {
  const quiz = quizOf(id);
  const records = useMemo(() => recordsOf(quiz), [quiz]);
  const back = el("a#back.button", { href: addressOf(id) }, say("back_to_questions"));
  const truths = ["true", "false"].map((key) => itemWords(quiz.language)[key]);
  const given = { title: titleOf(quiz), text: quiz.text, records, truths, writing: writing(quiz.language) };
  return el(Practice, { ...given, key: entries.get(id).stamp }, back);
}

function view({ id, view: name }) {
  const absent = (key, action) =>
    el("div#absent.column", null, el("h1", { tabIndex: -1, "data-start": true }, say(key)), action);
  if (name === "library") return el(Library);
  if (entries.get(id)?.deleted)
    return absent(
      "quiz_deleted",
      button("", () => setDeleted(id, false), say("restore")),
    );
  if (name !== "text" && !entries.has(id)) return absent("quiz_missing");
  if (name === "text" || !draftOf(id).language) return el(Compose, { id, key: id });
  return el(name === "practice" ? Trial : Review, { id, key: id });
}

function onFiles({ target }) {
  openFiles(target.files);
  target.value = "";
}

export function App() {
  const { dialog } = screen;
  document.title = `${screen.id ? titleOf(draftOf(screen.id)) : say("library")} – Quinductor`;
  return [
    header(),
    el("main", { onFocusOut: endTyping }, view(screen)),
    el("input#file", { type: "file", multiple: true, hidden: true, onChange: onFiles }),
    dialog ? el(DIALOGS[dialog.name], { ...dialog, close: () => redraw({ dialog: null }) }) : el(Notices),
    screen.dropping && el("div.dropping", null, say("drop_here")),
  ];
}
