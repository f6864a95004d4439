// The server's routes. A failure is an Error whose message is fit to show.

import { say, speak, speech } from "./words.js";

const POLL_MILLISECONDS = 400;

async function call(route, options) {
  let response;
  try {
    response = await fetch(route, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(speech.words.no_server ?? error.message);
  }
  if (response.ok) return response;
  const { error, ...details } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? say("no_server")), details);
}

/** Half of a surrogate pair is no character. Its stand-in has the same length, so offsets hold. */
export const toJson = (body, indent) =>
  JSON.stringify(body, (_, one) => (typeof one === "string" ? one.replace(/\p{Surrogate}/gu, "\uFFFD") : one), indent);

const get = async (route, query = {}) => (await call(`${route}?${new URLSearchParams(query)}`)).json();

const post = (route, body, signal) =>
  call(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: toJson(body), signal });

/** The server's languages, kinds of item, formats and limits, once `connect` has run. */
export const info = {};

export const connect = async () => Object.assign(info, await get("api/info"));

/** Speak the first of some languages that has the page's words. */
export async function loadWords(languages) {
  const query = languages.map((code) => ["language", code]);
  speak(await get("page/words", query));
}

/** Give a pack's words/items.toml. */
export const itemWords = (code) => speech.items[code] ?? speech.items[speech.code];

export const packOf = (code) => info.languages.find((language) => language.code === code);

/** The attributes of an element that holds text in a language. */
export const writing = (code) => ({ lang: code || undefined, dir: packOf(code)?.direction ?? "auto" });

export async function read(name, body, { signal }) {
  return (await call(`api/read?${new URLSearchParams({ name })}`, { method: "POST", body, signal })).json();
}

/** Ask for items, and tell `report` what share of the text has been read. */
export async function fetchItems(request, { signal, report }) {
  const task = String(Math.random());
  const polling = setInterval(() => get("page/progress", { task }).then(report, () => {}), POLL_MILLISECONDS);
  try {
    return await (await post("page/items", { ...request, task }, signal)).json();
  } finally {
    clearInterval(polling);
  }
}

export const fetchDistractors = async (request, { signal }) => (await post("page/distractors", request, signal)).json();

/** Give an export's file, and its exporter's notes on what the format lacks. */
export async function exported(request, { signal }) {
  const response = await post("api/export", request, signal);
  return { content: await response.blob(), notes: JSON.parse(response.headers.get("Quinductor-Notes") ?? "[]") };
}
