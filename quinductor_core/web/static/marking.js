// Marks a reply. It is the twin of items/normal_form.py and of `is_right`, and knows no language: the wordings that
// count are in the item's `accepted`. It imports nothing, so that it can be pasted into a page.

const KEYS = {
  "'": "‘’‚‹›ʼ`´",
  '"': "“”„«»",
  "-": "‐‑‒–—―−",
  "/": "⁄",
  ".": "٫",
  ",": "٬",
  "%": "٪",
  е: "ё",
  Е: "Ё",
  ا: "أإآٱ",
  ي: "ى",
};
const TYPED = new Map(Object.entries(KEYS).flatMap(([key, signs]) => [...signs].map((sign) => [sign, key])));
const UNTYPED = /[\u0301\u064b-\u0652\u0670\u0640\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const GROUPED = /(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)/g;
const PIECE = /((?:^- ?|(?<![\p{L}\p{N}])(?<!\d )-)?(?:\d+|(?<![\p{L}\p{N}.])(?=\.\d))(?:[.,:/]\d+)*)|./gsu;

/** Unicode keeps each script's digits in a run that starts at zero. */
function digitValue(digit) {
  let steps = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - steps - 1))) steps += 1;
  return steps % 10;
}

function keyboard(text) {
  return text
    .replace(/(?<=\p{Nd})(?=[⁻⁰¹²³⁴-⁹])/gu, "^")
    .replace(/(?<=\p{Nd})(?=[¼-¾⅐-⅞])/gu, " ")
    .replaceAll("´", "'")
    .normalize("NFKC")
    .replace(UNTYPED, "")
    .replace(/./gsu, (sign) => TYPED.get(sign) ?? sign)
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/\s+/g, " ")
    .trim();
}

function normalForm(written, signs) {
  const text = keyboard(written).toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
  const counts = signs ? /[\p{L}\p{M}\p{N}\p{S}%‰#&@]/u : /[\p{L}\p{M}\p{N}]/u;
  let [kept, afterNumber] = ["", false];
  for (const [piece, found] of text.replace(GROUPED, (number) => number.replaceAll(" ", "")).matchAll(PIECE)) {
    if (found) {
      const number = found.replace(" ", "").replace(/^(-?)\./, (_, minus) => `${minus}0.`);
      kept += (afterNumber ? " " : "") + (signs ? number : number.replace("-", ""));
      afterNumber = true;
    } else if (counts.test(piece)) {
      kept += piece;
      afterNumber = false;
    }
  }
  return kept || text;
}

/** Tell whether a reply is right. If the item's `answer` is not among its `accepted`, only the answer counts. */
export function isRight(item, reply) {
  const form = (text) => normalForm(text, !item.parts?.length);
  const [given, answer, accepted] = [form(reply), form(item.answer), (item.accepted ?? []).map(form)];
  if (!given) return false;
  if (reply.trim() === item.answer.trim()) return true;
  if ((item.distractors ?? []).some((wrong) => form(wrong) === given)) return false;
  return given === answer || (accepted.includes(answer) && accepted.includes(given));
}
