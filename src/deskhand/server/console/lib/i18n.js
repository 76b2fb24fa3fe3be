// The interface's language. English text is its own key; `{name}` is filled in.

export const LANGUAGES = { en: "English", vi: "Tiếng Việt", zh: "中文" };

const wanted = [localStorage.getItem("deskhand.language") ?? "", ...navigator.languages];
export const language = wanted.map((tag) => tag.split("-")[0]).find((code) => code in LANGUAGES) ?? "en";
const translations = language === "en" ? {} : (await import(`../languages/${language}.js`)).default;

document.documentElement.lang = language === "zh" ? "zh-Hans" : language;

export function t(text, values = {}) {
  return (translations[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function setLanguage(code) {
  localStorage.setItem("deskhand.language", code);
  location.reload();
}

/** People ask in any language, whatever the interface's. Screen readers and fonts need to know which. */
export function languageOf(text) {
  if (/[\u3040-\u30ff]/.test(text)) return "ja";
  if (text.match(/\p{Script=Han}/gu)?.length > text.length / 8) return "zh-Hans";
  if (text.match(/[ăđơư\u1ea0-\u1ef9]/gi)?.length > text.length / 40) return "vi";
  return /\b(the|is|are|of|for|what|how)\b/i.test(text) ? "en" : null;
}
