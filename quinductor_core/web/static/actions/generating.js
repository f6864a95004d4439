// The changes that ask the server for items. None of them takes away an item that the teacher has accepted.

import { moved } from "../model/following.js";
import { hasPhrase, included, placeOf, traceOf } from "../model/item.js";
import { change, create, draftOf, quizOf, set } from "../model/library.js";
import { retyped } from "../model/quiz.js";
import { fromRecord, offsetsOf, toRecord } from "../model/records.js";
import { toPoints } from "../model/spans.js";
import { focus, go, screen, tell, warn, working } from "../screen.js";
import { fetchDistractors, fetchItems, packOf } from "../server.js";
import { languageName, say } from "../words.js";
import { edit, placeIn, recast, showItem } from "./editing.js";

/** Wrong answers are always fetched, so that multiple choice can be switched on at any time. */
const CHOICES = 4;
const MORE = 3;
const LONGEST_HEADING = 80;

export const pointsOf = (text, { start, end }) => [toPoints(text, start), toPoints(text, end)];

/** Tell the server what a quiz has, and what it is not to get again. */
function company(quiz, items) {
  const unwanted = [...quiz.removed, ...items.filter((one) => !one.ticked)];
  const refusal = ({ type, question, span, home }) => ({
    type,
    question: question.trim() || "?",
    answer: "?",
    ...offsetsOf(quiz.text, span ?? home),
  });
  const beside = included(items).map((one) => toRecord(one, quiz));
  return { beside: beside.filter((one) => one.answer_end), without: unwanted.map(refusal) };
}

function explained(error) {
  if (!error.language) return error;
  const words = say(error.command ? "pack_not_installed" : "no_pack", { language: languageName(error.language) });
  return Object.assign(new Error(words), { command: error.command });
}

/** Fetch items for a quiz's text. `pointInto` gives them for the text as it is by then. */
export async function itemsFor(quiz, request, work) {
  const { text, seed } = quiz;
  const asked = { text, seed, language: quiz.language || null, choices: CHOICES, ...request };
  const reply = await fetchItems(asked, work).catch((error) => Promise.reject(explained(error)));
  const items = reply.pairs.map((record) => fromRecord(record, text));
  return { ...reply, items, pointInto: (now) => moved(items, text, now.text) };
}

function headingOf(text) {
  const heading = text.trimStart().match(/^(.*[^\s\p{P}])[ \t]*\n\s*\n/u)?.[1] ?? "";
  return heading.length <= LONGEST_HEADING ? heading : "";
}

/** An item that nobody has worked on gives way only if its answer has left the text, or its kind is not wanted. */
function stays(item, { types, language }, newLanguage) {
  const wanted = types.includes("mixed") || types.includes(item.type);
  return item.touched || (wanted && (!item.drift || item.span) && (newLanguage || language) === language);
}

/** A text that shares nothing with its quiz is another quiz's. Give that one's id, and the first its text back. */
function parted(id) {
  const [draft, { items }] = [draftOf(id), quizOf(id)];
  if (draft.basis === null || !draft.items.some((one) => one.home) || items.some((one) => one.home)) return id;
  const { text, chosenLanguage, count, types, multiple } = draft;
  const other = create({ text, chosenLanguage, count, types, multiple });
  set(id, retyped(draft, draft.basis));
  go(other, "text");
  return other;
}

function warnOfDoubts({ language, looks_like: seeming, warnings }) {
  const names = { language: languageName(language), other: seeming && languageName(seeming) };
  const doubt = seeming ? [say(seeming === language ? "language_unsure" : "language_differs", names)] : [];
  if (doubt.length || warnings.length) warn([...doubt, ...warnings].join("\n"));
}

/** Make a quiz's items, or fill it up to the number that is asked for. */
export function generate() {
  if (!draftOf(screen.id).text.trim()) {
    warn(say("no_text"));
    return focus("#draft");
  }
  const [first, id] = [screen.id, parted(screen.id)];
  const quiz = quizOf(id);
  const chosen = packOf(quiz.chosenLanguage)?.code;
  const kept = quiz.items.filter((one) => stays(one, quiz, chosen));
  const room = quiz.count ? Number(quiz.count) - included(kept).length : null;
  if (room !== null && room <= 0) {
    go(id);
    return tell(say("quiz_full"));
  }
  working(say("generating"), async (work) => {
    const language = chosen ?? (kept.length ? quiz.language : null);
    const request = { language, max_questions: room, types: quiz.types, order: "text", ...company(quiz, kept) };
    const reply = await itemsFor(quiz, request, work);
    const count = reply.items.length;
    if (count || !quiz.items.length) {
      change(id, (now) => ({
        language: reply.language,
        title: now.title || headingOf(now.text),
        items: [...now.items.filter((one) => stays(one, now, reply.language)), ...reply.pointInto(now)],
      }));
    }
    if (screen.id === id && (screen.view === "text" || !quiz.language)) {
      go(id);
      focus("[data-start]");
    }
    const news = count ? say("added", { count }) : say("none_found");
    tell(id === first ? news : `${news} ${say("became_new_quiz")}`);
    warnOfDoubts(reply);
  });
}

/** Add some of the best items that the quiz has not had. */
export function suggestMore(type) {
  const [id, quiz] = [screen.id, quizOf(screen.id)];
  working(say("searching"), async (work) => {
    const request = { types: [type], max_questions: MORE, order: "text", ...company(quiz, quiz.items) };
    const { items, pointInto } = await itemsFor(quiz, request, work);
    if (!items.length) return tell(say("none_found"));
    change(id, (now) => ({ items: [...now.items, ...pointInto(now)] }));
    if (screen.id === id) showItem(items[0]);
    tell(say("added", { count: items.length }));
  });
}

/** Put the first of `made` in an item's card, unless the teacher has changed the item while it was made. */
function replace(id, item, made, values) {
  const now = quizOf(id);
  const place = placeIn(now.items, item);
  if (now.items[place] !== item) return;
  const items = now.items.with(place, { ...made(now)[0], id: item.id, ticked: item.ticked, touched: true });
  change(id, () => ({ items, ...values(now) }));
  tell(say("replaced", { number: place + 1 }));
}

/** Swap an item for the best of its kind that the quiz has not had. */
export function another(item) {
  const [id, quiz] = [screen.id, quizOf(screen.id)];
  const withTrace = ({ removed }) => ({ removed: [...removed, traceOf(item)] });
  working(say("searching"), async (work) => {
    const others = quiz.items.filter((one) => one.id !== item.id);
    const request = { types: [item.type], max_questions: 1, ...company({ ...quiz, ...withTrace(quiz) }, others) };
    const { items, pointInto } = await itemsFor(quiz, request, work);
    if (items.length) replace(id, item, pointInto, withTrace);
    else tell(say("none_found"));
  });
}

/** Ask about an item's phrase with another kind of item. */
export function switchKind(item, type) {
  const [id, quiz] = [screen.id, quizOf(screen.id)];
  const [{ span }, own] = [placeOf(item, quiz.text), recast(item, type, quiz)];
  working(say("searching"), async (work) => {
    // The teacher's own wording and options go before the server's.
    const isOwn = item.touched && hasPhrase(item) && hasPhrase(own) && own.question;
    const request = span && { types: [type], max_questions: 1, about: pointsOf(quiz.text, span) };
    const reply = request && !isOwn && (await itemsFor(quiz, request, work));
    replace(id, item, reply?.items?.length ? reply.pointInto : () => [own], () => ({}));
  });
}

/** Find wrong answers for the answer that an item has now. */
export function renewDistractors(item) {
  const [id, quiz] = [screen.id, quizOf(screen.id)];
  working(say("searching"), async (work) => {
    const { text, language, seed } = quiz;
    const pair = { ...toRecord(item, quiz), references: [], distractors: [] };
    const distractors = await fetchDistractors({ text, language, seed, pair, choices: CHOICES }, work);
    if (!distractors.length) tell(say("none_found"));
    else if (quizOf(id).items.includes(item)) edit(item, { distractors, vettedAnswer: item.answer }, null, id);
  });
}
