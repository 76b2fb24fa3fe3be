// Choose or drop files, and watch each one go in.

import { badge } from "../chat/verdict.js";
import { upload } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { bytes } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

const STATUSES = {
  indexing: ["plain", "clock", t("Reading")],
  indexed: ["good", "check", t("Indexed")],
  unchanged: ["plain", "check", t("Unchanged")],
  failed: ["bad", "alert", t("Failed")],
  deleted: ["plain", "minus", t("Deleted")],
};

export const statusBadge = (status) => badge(...STATUSES[status]);

/** Its `settle` takes the latest list of documents, for the files that were still being read when their reply came. */
export function uploader({ team, collections, signal, onUploaded }) {
  const reading = new Map();
  let queue = Promise.resolve();
  let unsent = 0;
  const collection = h(
    "select.field",
    collections.map((name) => h("option", name)),
  );
  const groups = h("input.field", { placeholder: t("Everyone") });
  const rows = h("ul.uploads", { "aria-label": t("Uploads"), "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true, hidden: true, accept: team.upload_suffixes.join(",") });
  const formats = team.upload_suffixes.map((suffix) => suffix.slice(1)).join(", ");
  const zone = h(
    "div.dropzone",
    h("button.button.primary", { onclick: () => picker.click() }, icon("upload"), t("Choose files")),
    h(
      "p",
      t("or drop them here"),
      h("small", t("{formats}; up to {size} each", { formats, size: bytes(team.upload_bytes) })),
    ),
    picker,
  );

  function add(file) {
    const [state, detail] = [h("span", h("progress", { value: 0, "aria-label": file.name })), h("p.detail")];
    const report = (document) => {
      fill(state, statusBadge(document.status));
      fill(detail, document.detail);
      if (document.status === "indexing" && document.id) reading.set(document.id, report);
    };
    rows.append(h("li", h("div.row-head", h("span.row-title", file.name), state), detail));
    if (file.size > team.upload_bytes) {
      return report({
        status: "failed",
        detail: t("The file is over {size}. Split it.", { size: bytes(team.upload_bytes) }),
      });
    }
    const form = new FormData();
    for (const field of Object.entries({ collection: collection.value, groups: groups.value, file }))
      form.append(...field);
    const progress = (share) => (share < 1 ? (state.firstChild.value = share) : report({ status: "indexing" }));
    unsent++;
    queue = queue
      .then(() => upload("documents", form, progress))
      .then(
        ({ documents }) => report(documents[0]),
        (error) => report({ status: "failed", detail: error.message }),
      )
      .then(() => {
        unsent--;
        onUploaded();
      });
  }

  function settle(documents) {
    for (const document of documents) {
      const report = reading.get(document.id);
      reading.delete(document.id);
      report?.(document);
    }
  }

  picker.onchange = () => {
    for (const file of picker.files) add(file);
    picker.value = "";
  };
  // A file that misses the zone must not make the browser leave the page, so the whole window takes it.
  for (const type of ["dragover", "dragleave", "drop"]) {
    const listener = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") for (const file of event.dataTransfer.files) add(file);
    };
    addEventListener(type, listener, { signal });
  }
  addEventListener("beforeunload", (event) => unsent && event.preventDefault(), { signal });

  const options = h(
    "div.upload-options",
    collections.length > 1 && h("label", t("Collection"), collection),
    h("label", t("Only for these groups, separated by commas"), groups),
  );
  return { element: h("div.uploader", zone, options, rows), settle };
}
