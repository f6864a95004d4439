// The server's routes. A failure is an Error whose message is fit to show.

async function call(route, options) {
  let response;
  try {
    response = await fetch(`api/${route}`, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error("Quinductor does not answer. Start “quinductor serve” again, and retry. Your work is kept.");
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? `The server answered with status ${response.status}. Try again.`);
}

function post(route, body, signal) {
  // Half of a surrogate pair is no character. Its stand-in has the same length, so offsets hold.
  const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value);
  const headers = { "Content-Type": "application/json" };
  return call(route, { method: "POST", headers, body: JSON.stringify(body, whole), signal });
}

/** The server's languages, formats and limits, once `connect` has run. */
export const info = { languages: [], formats: [], limits: {} };

export async function connect() {
  Object.assign(info, await (await call("info")).json());
}

export const languageOf = (code) => info.languages.find((language) => language.code === code);

/** The attributes of an element that holds text in a language. */
export const writing = (code) => ({ lang: code, dir: languageOf(code)?.direction ?? "auto" });

export async function read(file, signal) {
  const response = await call(`read?${new URLSearchParams({ name: file.name })}`, {
    method: "POST",
    body: file,
    signal,
  });
  return response.json();
}

export const generate = async (request, signal) => (await post("generate", request, signal)).json();

export const exported = async (request, signal) => (await post("export", request, signal)).blob();
