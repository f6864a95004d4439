// A quiz's text, and what is to be made of it.

import { shorten } from "../actions/files.js";
import { generate } from "../actions/generating.js";
import { draftOf, set } from "../model/library.js";
import { retyped } from "../model/quiz.js";
import { toPoints } from "../model/spans.js";
import { addressOf, focus } from "../screen.js";
import { info, packOf, writing } from "../server.js";
import { kindName, languageName, say, speech } from "../words.js";
import { button, checkbox, choice, el, submitting } from "./elements.js";

const COUNTS = [5, 10, 15, 20, 30, 50];

export function packName(code) {
  const pack = packOf(code);
  const language = pack && languageName(code) === code ? pack.name : languageName(code);
  return pack?.experimental ? say("experimental", { language }) : language;
}

function kinds(id, types) {
  const toggled = (type, wanted) => {
    const others = types.filter((one) => one !== type && one !== "mixed");
    return type === "mixed" || (!wanted && !others.length) ? ["mixed"] : wanted ? [...others, type] : others;
  };
  const chip = (type) => {
    const onToggle = (wanted) => set(id, { types: toggled(type, wanted) });
    // A click that changes nothing draws nothing, and must not clear the box.
    const onClick = (event) => type === "mixed" && types.includes(type) && event.preventDefault();
    return el(
      "label.chip",
      null,
      checkbox("", types.includes(type), onToggle, { value: type, onClick }),
      kindName(type),
    );
  };
  return el("fieldset#kinds", null, el("legend", null, say("kinds")), ["mixed", ...info.types].map(chip));
}

function textBox(id, quiz) {
  const [length, limit] = [toPoints(quiz.text), info.limits.text_characters];
  const useExample = () => {
    set(id, { ...retyped(quiz, say("example_text")), chosenLanguage: "" });
    focus("#generate");
  };
  const dir = !length ? speech.direction : quiz.chosenLanguage ? writing(quiz.chosenLanguage).dir : "auto";
  const onInput = ({ target }) => set(id, retyped(draftOf(id), target.value), "text");
  const labels = { "aria-label": say("text"), placeholder: say("paste_here"), "data-start": true };
  return el(
    "div.panel",
    null,
    el("textarea#draft", { value: quiz.text, dir, onInput, ...labels }),
    el(
      "div.row.under",
      null,
      button("#open", () => document.getElementById("file").click(), say("open_file")),
      !length && button("#example.quiet", useExample, say("try_example")),
      length > limit && button("#shorten", () => shorten(id), say("choose_part")),
      length > 0 &&
        el(
          "span#length.note.push",
          { class: length > limit && "over" },
          say(length > limit ? "too_long" : "characters", { count: length, limit }),
        ),
    ),
  );
}

export function Compose({ id }) {
  const quiz = draftOf(id);
  const packs = info.languages.map(({ code }) => [code, packName(code)]);
  const languages = [["", say("detect")], ...packs.sort(([, one], [, other]) => one.localeCompare(other, speech.code))];
  const counts = [...COUNTS.map((count) => [String(count), say("up_to", { count })]), ["", say("all")]];
  const setting = (selector, label, key, value, options) =>
    el(
      "label.stack",
      null,
      say(label),
      choice(selector, value, options, (chosen) => set(id, { [key]: chosen })),
    );
  const submit = () => (toPoints(quiz.text) > info.limits.text_characters ? shorten(id) : generate());
  const again = quiz.items.length > 0;
  return el(
    "form#compose.column",
    submitting(submit),
    el("h1", null, say(again ? "edit_text" : "compose_heading")),
    el("p.lead", null, say(again ? "keeping_lead" : "compose_lead")),
    textBox(id, quiz),
    kinds(id, quiz.types),
    el(
      "div.row.settings",
      null,
      setting("#language", "language", "chosenLanguage", packOf(quiz.chosenLanguage)?.code ?? "", languages),
      setting("#count", "questions", "count", quiz.count, counts),
      el("span.push"),
      quiz.language && el("a#back.button.large", { href: addressOf(id) }, say("back_to_questions")),
      el("button#generate.primary.large", null, say(again ? "generate_again" : "generate")),
    ),
  );
}
