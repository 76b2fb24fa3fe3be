// The field for entering the groups that may read something. Names must match exactly, so it points out near misses.

import { fill, h } from "../lib/dom.js";
import { folded, list, number } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { badge } from "../lib/parts.js";

const SEPARATOR = /[,，、;；]/;

/** The group with no members, which leaves a document to admins. */
export const ADMINS = "(admins)";

/** Return one line for each of a document's lists of readers, from the server's summary of them. */
export function sharedWith(sharing) {
  if (sharing.some(({ count }) => !count)) return [t("Only for admins")];
  return sharing.map(({ count, first }, place) => {
    const more = count > first.length ? [t("{count} more", { count: number(count - first.length) })] : [];
    const readers = list([...first, ...more]);
    return place ? t("Only if also among {readers}", { readers }) : t("Shared with {readers}", { readers });
  });
}

export function audience(groups) {
  if (groups.length === 1 && groups[0] === ADMINS) return badge("plain", "lock", t("Only for admins"));
  if (!groups.length) return badge("warn", "web", t("Open to everyone"));
  return badge("plain", "lock", t("Only for {groups}", { groups: list(groups) }));
}

/**
 * Return the field as `{element, value, set}`. `known` lists the group names that are in use. With `summary`, a badge
 * under the field says who will have access.
 */
export function groupsField(known, { label, initial = [], placeholder = t("Everyone"), summary = true, onChange }) {
  const box = h("input.field", { value: initial.join(", "), placeholder, autocapitalize: "off", spellcheck: "false" });
  const advice = h("div.advice", { "aria-live": "polite" });
  const typed = () => [...new Set(box.value.split(SEPARATOR).map((name) => name.trim()))].filter(Boolean);
  // A group name from an identity provider may contain commas, so the text is split only if it has been edited.
  const value = () => (box.value === initial.join(", ") ? initial : typed());

  function set(names) {
    box.value = names.join(", ");
    changed();
  }

  function doubt(name) {
    const near = known.find((other) => folded(other) === folded(name)) ?? known.find((other) => isNear(name, other));
    if (!near) return h("p.detail", t("Nobody is known to be in “{name}” yet.", { name }));
    const correct = () => {
      set(value().map((each) => (each === name ? near : each)));
      box.focus();
    };
    const use = h("button.text-button", { type: "button", onclick: correct }, t("Use “{near}”", { near }));
    return h("p.detail", t("“{name}” is not the same group as “{near}”.", { name, near }), " ", use);
  }

  function advise() {
    fill(
      advice,
      summary && audience(value()),
      value()
        .filter((name) => !known.includes(name))
        .map(doubt),
    );
  }

  function changed() {
    advise();
    onChange?.();
  }

  box.oninput = changed;
  advise();
  const element = h("div.groups", h("label", label ?? t("Only for these groups, separated by commas"), box), advice);
  return { element, value, set };
}

/**
 * Return whether two names differ by at most one letter that is added, changed or swapped with the next. Case, accents
 * and separators are ignored. If both names are under four letters, they must otherwise be equal.
 */
function isNear(one, other) {
  let [a, b] = [one, other].map((name) => [...folded(name).replace(/[\s_/-]/g, "")]);
  if (Math.max(a.length, b.length) < 4) return a.join() === b.join();
  while (a.length && a[0] === b[0]) [a, b] = [a.slice(1), b.slice(1)];
  while (a.length && a.at(-1) === b.at(-1)) [a, b] = [a.slice(0, -1), b.slice(0, -1)];
  return Math.max(a.length, b.length) <= 1 || (a.length === 2 && a.join() === b.toReversed().join());
}
