// Keeps the library's entries the same in this tab, in the database and in other tabs, and never writes over
// a version that this tab has not seen. An entry is { id, format, stamp, updated, deleted, quiz, past, future }.

import { deleteOne, getAll, getOne, putOver } from "./database.js";
import { newId } from "./item.js";

const FORMAT = 2;
const JOURNAL = "quinductor-unsaved-";

export const entries = new Map();
/** The page sets these. `forked` hears of an entry that got a new id, since another tab changed it too. */
export const listeners = { changed() {}, forked() {}, failed() {} };

/** For each entry that is not stored yet, the stamps of this tab's versions that may be in the database. */
const unsaved = new Map();
const otherTabs = new BroadcastChannel("quinductor");
const journalKey = JOURNAL + newId();
let [writing, failing] = [null, false];

export const keepingState = () => (failing ? "not_saved" : unsaved.size ? "saving" : "saved");

/** An entry from a later release is left as it is. */
const take = (id, stored) => (stored?.format === FORMAT ? entries.set(id, stored) : entries.delete(id));

async function write(id) {
  const [entry, stamps] = [entries.get(id), unsaved.get(id)];
  unsaved.set(id, [...stamps, entry?.stamp]);
  const other = await (entry ? putOver(entry, stamps) : deleteOne(id));
  const latest = entries.get(id);
  if (other || latest === entry) unsaved.delete(id);
  if (other) {
    take(id, other);
    if (latest) listeners.forked(id, put({ ...latest, id: latest.stamp }));
  } else {
    if (latest !== entry) unsaved.set(id, [entry?.stamp]);
    otherTabs.postMessage(id);
  }
}

async function writeAll() {
  try {
    while (unsaved.size) await write(unsaved.keys().next().value);
    failing = false;
  } catch (error) {
    if (!failing) listeners.failed(error);
    failing = true;
  }
  writing = null;
  listeners.changed();
}

/** Store what is not stored yet, and tell whether that worked. */
export async function flush() {
  await (writing ??= Promise.resolve().then(writeAll));
  return !failing;
}

function touch(id) {
  if (!unsaved.has(id)) unsaved.set(id, [entries.get(id)?.stamp]);
  flush();
}

export function put(entry) {
  touch(entry.id);
  entries.set(entry.id, { ...entry, format: FORMAT, stamp: newId() });
  listeners.changed();
  return entry.id;
}

export function erase(id) {
  touch(id);
  entries.delete(id);
  listeners.changed();
}

/** A closing tab cannot wait for the database, so it leaves its last changes where the next one finds them. */
function leaveJournal() {
  const left = [...unsaved].map(([id, stamps]) => ({ id, stamps, entry: entries.get(id) }));
  const withoutHistory = left.map((one) => ({ ...one, entry: one.entry && { ...one.entry, past: [], future: [] } }));
  for (const journal of left.length ? [left, withoutHistory] : []) {
    try {
      return localStorage.setItem(journalKey, JSON.stringify(journal));
    } catch {
      // It is too large, or the storage is off.
    }
  }
}

async function replayJournals() {
  for (const key of Object.keys(localStorage).filter((one) => one.startsWith(JOURNAL))) {
    for (const { id, stamps, entry } of JSON.parse(localStorage.getItem(key)) ?? []) {
      take(id, entry);
      unsaved.set(id, stamps);
    }
    if (await flush()) localStorage.removeItem(key);
  }
}

export async function startKeeping() {
  otherTabs.onmessage = async ({ data: id }) => {
    const known = entries.get(id);
    const stored = await getOne(id);
    if (unsaved.has(id) || stored?.stamp === entries.get(id)?.stamp) return;
    // What was read may be older than what came in the meantime.
    if (entries.get(id) !== known) return otherTabs.onmessage({ data: id });
    take(id, stored);
    listeners.changed();
  };
  addEventListener("pagehide", leaveJournal);
  addEventListener("pageshow", ({ persisted }) => persisted && localStorage.removeItem(journalKey));
  addEventListener("beforeunload", (event) => failing && unsaved.size && event.preventDefault());
  try {
    for (const stored of await getAll()) take(stored.id, stored);
    await replayJournals();
  } catch (error) {
    failing = true;
    listeners.failed(error);
  }
}
