// The upload form. It shows the collection and the readers that each chosen file will have before anything is sent.

import { fill, h } from "../lib/dom.js";
import { bytes, day, number } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { facts } from "../lib/parts.js";
import { ADMINS, audience, groupsField } from "./groups.js";
import { select } from "./page.js";
import { forgetFinished, send, transfers } from "./transfers.js";

/** The files that are chosen but not yet sent, by name. They stay chosen while the admin visits another page. */
const chosen = new Map();

/** Return the upload form. `holdings` is the result of `watchDocuments`. */
export function uploader({ team, signal }, holdings) {
  const { collections, groups: known } = holdings;
  const collection = select([["", t("Automatic")], ...collections.map((name) => [name, name])]);
  const groups = groupsField(known, { placeholder: t("As shown for each file"), summary: false, onChange: draw });
  const [rows, go] = [
    h("ul.uploads", { "aria-label": t("Chosen files") }),
    h("button.button.primary", { onclick: start }),
  ];
  const options = h(
    "div.upload-options",
    collections.length > 1 && h("label", t("Collection"), collection),
    groups.element,
  );
  const review = h("div.review", options, rows, h("div.buttons", go));
  const picker = h("input", { type: "file", multiple: true, hidden: true, accept: team.upload_suffixes.join(",") });
  const formats = team.upload_suffixes.map((suffix) => suffix.slice(1)).join(", ");
  const choose = h("button.button", { onclick: () => picker.click() }, icon("upload"), t("Choose files"));
  const limits = h("small", t("{formats}; up to {size} each", { formats, size: bytes(team.upload_bytes) }));
  const zone = h("div.dropzone", choose, h("p", t("or drop them here"), limits), picker);

  /**
   * Decide a file's collection and groups. Unless the admin chose others, they are those of a stored document with the
   * same name, if there is one. If that one has readers from its source, the file is left to admins.
   */
  function planFor([name, file]) {
    const namesakes = holdings.documents.filter((stored) => folded(stored.name) === folded(name));
    const replaceable = namesakes.filter((stored) => !stored.folder && stored.name === name);
    const shared = namesakes.find((stored) => stored.sharing.length);
    const restricted = shared ? { ...shared, groups: [ADMINS] } : namesakes.find((stored) => stored.groups.length);
    const home = replaceable.find((stored) => stored.groups.length) ?? replaceable[0] ?? restricted ?? namesakes[0];
    const place = collection.value || collections.find((each) => each === home?.collection) || collections[0];
    const replaced = replaceable.find((stored) => stored.collection === place);
    const allowed = groups.value().length ? groups.value() : ((replaced ?? restricted)?.groups ?? []);
    return { name, file, place, replaced, namesakes, allowed, tooLarge: file.size > team.upload_bytes };
  }

  function row({ name, file, place, replaced, namesakes, allowed, tooLarge }) {
    const remove = () => {
      chosen.delete(name);
      draw();
      choose.focus();
    };
    const warnings = tooLarge
      ? [t("The file is over {size}. Split it.", { size: bytes(team.upload_bytes) })]
      : namesakes.slice(0, 3).map((stored) => warning(stored, stored === replaced));
    return h(
      "li",
      h(
        "div.row-head",
        h("span.row-title", name),
        h("span.tags", !tooLarge && audience(allowed), iconButton("close", t("Leave out {name}", { name }), remove)),
      ),
      facts(collections.length > 1 && place, bytes(file.size), t("Changed {date}", { date: day(file.lastModified) })),
      warnings.map((text) => h("p.detail", text)),
    );
  }

  function draw() {
    const plans = [...chosen].map(planFor);
    const count = plans.filter(({ tooLarge }) => !tooLarge).length;
    fill(rows, plans.map(row));
    fill(go, t("Upload ({count})", { count: number(count) })).disabled = !count;
    review.hidden = !plans.length;
    if (!plans.length && (collection.value || groups.value().length)) {
      collection.value = "";
      groups.set([]);
    }
  }

  function add(files) {
    forgetFinished();
    for (const file of files) chosen.set(file.name.normalize(), file);
    draw();
  }

  function start() {
    for (const { name, file, place, replaced, allowed, tooLarge } of [...chosen].map(planFor)) {
      if (tooLarge) continue;
      send(file, place, allowed === replaced?.groups ? [] : allowed);
      chosen.delete(name);
    }
    collection.value = "";
    groups.set([]);
    choose.focus();
  }

  collection.onchange = draw;
  picker.onchange = () => {
    add(picker.files);
    picker.value = "";
  };
  // The whole window accepts drops, since the browser would leave the page to open a file that missed the drop zone.
  for (const type of ["dragover", "dragleave", "drop"]) {
    const listener = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") add(event.dataTransfer.files);
    };
    addEventListener(type, listener, { signal });
  }
  holdings.addEventListener("change", draw);
  draw();
  return h("div.uploader", zone, review, transfers);
}

/**
 * Normalize a file name as the server does to compare names: ignore its folders, case, Unicode form and extra spaces.
 */
function folded(name) {
  const plain = name.split(/[/\\]/).at(-1).normalize("NFKC").toLowerCase();
  return plain.replace(/\p{Cf}|[.\s]+$/gu, "").replace(/\s+/g, " ");
}

function warning({ name, folder, collection, indexed_at }, isReplaced) {
  const known = { name, collection, date: indexed_at ? day(indexed_at) : t("date unknown") };
  if (isReplaced) return t("It replaces the file of this name ({date}).", known);
  if (folder) return t("A synced source already has {name} ({date}). This would be a second copy.", known);
  return t("{collection} already has {name} ({date}). This would be a second copy.", known);
}
