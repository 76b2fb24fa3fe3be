// The queue of document uploads. Files are sent one at a time, and go on being sent when the user opens another page.

import { upload } from "../lib/api.js";
import { emit, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { badge } from "../lib/parts.js";
import { session } from "../lib/session.js";

export const STATUSES = {
  indexing: ["plain", "clock", t("Reading")],
  indexed: ["good", "check", t("Indexed")],
  unchanged: ["plain", "check", t("Unchanged")],
  failed: ["bad", "alert", t("Failed")],
  deleted: ["plain", "minus", t("Deleted")],
};

export const statusBadge = (status) => badge(...STATUSES[status]);
export const transfers = h("ul.uploads", { "aria-label": t("Uploads"), "aria-live": "polite" });

const reading = new Map();
let queue = Promise.resolve();
let unsent = 0;

addEventListener("beforeunload", (event) => unsent && !session.leaving && event.preventDefault());

/** Queue a file for upload. If `groups` is empty and the file replaces another, it keeps that file's groups. */
export function send(file, collection, groups) {
  const [state, detail] = [h("span", h("progress", { value: 0, "aria-label": file.name })), h("p.detail")];
  function report(document) {
    fill(state, statusBadge(document.status));
    fill(detail, document.detail);
    if (document.status === "indexing" && document.id) reading.set(document.id, report);
    if (document.status === "failed" && !transfers.isConnected) complain(new Error(`${file.name}: ${document.detail}`));
  }
  transfers.append(h("li", h("div.row-head", h("span.row-title", file.name), state), detail));
  const form = new FormData();
  for (const field of Object.entries({ collection, groups: groups.join(","), file })) form.append(...field);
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
      emit("documents");
    });
}

/** Update the status of the uploads that the server was still indexing, from a newer list of documents. */
export function settle(documents) {
  for (const document of documents) {
    const report = reading.get(document.id);
    reading.delete(document.id);
    report?.(document);
  }
}

export function forgetFinished() {
  if (!unsent && !reading.size) fill(transfers);
}

export const hasUnsentFiles = () => unsent > 0;
