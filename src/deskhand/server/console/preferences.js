// The menus for choosing the language and the theme. Both choices are saved in localStorage.

import { h } from "./lib/dom.js";
import { LANGUAGES, language, setLanguage, t } from "./lib/i18n.js";

const THEMES = { system: t("System theme"), light: t("Light"), dark: t("Dark") };

export function preferences() {
  const { dataset } = document.documentElement;
  const setTheme = (theme) => localStorage.setItem("deskhand.theme", (dataset.theme = theme));
  return [choice(t("Language"), LANGUAGES, language, setLanguage), choice(t("Theme"), THEMES, dataset.theme, setTheme)];
}

function choice(label, names, current, choose) {
  const options = Object.entries(names).map(([value, name]) =>
    h("option", { value, selected: value === current }, name),
  );
  return h(
    "select.plain",
    { "aria-label": label, title: label, onchange: ({ target }) => choose(target.value) },
    options,
  );
}
