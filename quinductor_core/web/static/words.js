// The page's own words, which come from a pack's words/page.toml.

/** `code` and `direction` are those of the page's language. */
export const speech = { code: "en", direction: "ltr", words: {} };

export function speak(given) {
  Object.assign(speech, given);
  Object.assign(document.documentElement, { lang: speech.code, dir: speech.direction });
}

function shown(value) {
  if (typeof value === "number") return value.toLocaleString(speech.code);
  // A name that is written the other way must not reorder the words around it.
  return speech.direction === "rtl" ? `\u2068${value}\u2069` : value;
}

/** Give a key's words, with `values` in the places of its {placeholders}. */
export const say = (key, values = {}) =>
  (speech.words[key] ?? key).replace(/\{(\w+)\}/g, (whole, name) => (name in values ? shown(values[name]) : whole));

/** A plugin's kind of item goes by its own name. */
export const kindName = (type) => speech.words[`kind_${type}`] ?? type;

export function languageName(code) {
  try {
    return new Intl.DisplayNames([speech.code], { type: "language" }).of(code);
  } catch {
    return code;
  }
}
