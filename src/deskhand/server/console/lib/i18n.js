// The choice of the interface's language, and the translation of its text. The translations are in languages/.

export const LANGUAGES = { en: "English", vi: "Tiếng Việt", zh: "中文" };

const wanted = [localStorage.getItem("deskhand.language") ?? "", ...navigator.languages];
export const language = wanted.map((tag) => tag.split("-")[0]).find((code) => code in LANGUAGES) ?? "en";
const translations = language === "en" ? {} : (await import(`../languages/${language}.js`)).default;

document.documentElement.lang = language === "zh" ? "zh-Hans" : language;

/** Translate a text, whose English wording is its key, and replace each `{name}` in it with `values[name]`. */
export function t(text, values = {}) {
  return (translations[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function setLanguage(code) {
  localStorage.setItem("deskhand.language", code);
  location.reload();
}

/**
 * Guess the text's language for a `lang` attribute, or return null. People ask in any language, whatever the
 * interface's is, and screen readers and the choice of font depend on it.
 */
export function languageOf(text) {
  if (/[\u3040-\u30ff]/.test(text)) return "ja";
  if (text.match(/\p{Script=Han}/gu)?.length > text.length / 8) return "zh-Hans";
  if (text.match(/[ăđơư\u1ea0-\u1ef9]/gi)?.length > text.length / 40) return "vi";
  return /\b(the|is|are|of|for|what|how)\b/i.test(text) ? "en" : null;
}
