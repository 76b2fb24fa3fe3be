// The admins' page for one document, with its details and the passages that were read from it.

import { api, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { complain } from "../lib/notices.js";
import { exclude, markBadges, successorLine, supersede } from "./document-marks.js";
import { documentFacts } from "./documents.js";
import { audience } from "./groups.js";
import { changeGroups, deleteDocuments } from "./holdings.js";
import { empty, page, pagedList } from "./page.js";
import { statusBadge } from "./transfers.js";
import { passage } from "./trial-search.js";

/** Return a disclosure that fetches a document's readers when it is opened, since they may be thousands. */
function allReaders(id, signal) {
  const lists = h("div");
  async function show() {
    const { readers } = await api.get(path`documents/${id}/readers`, { signal });
    const paragraphs = readers.map((entries) => h("p.plain-text", entries.join(", ")));
    fill(lists, h("p.quiet", t("A reader must be in every list.")), paragraphs);
  }
  const ontoggle = ({ target }) => target.open && show().catch(complain);
  return h("details", { ontoggle }, h("summary", t("All readers")), lists);
}

export default async function documentView({ signal }, id) {
  const about = h("div.about");
  const button = (label, action) => h("button.button", { onclick: () => action().catch(complain) }, label);

  async function describe() {
    const [document, known] = await Promise.all([
      api.get(path`documents/${id}`, { signal }),
      api.get("team/groups", { signal }),
    ]);
    const { status, detail, folder, groups, sharing, size, excluded, superseded_by } = document;
    const unmark = (mark) => api.patch(path`documents/${id}`, mark).then(describe);
    const successor = await successorLine(document, signal);
    fill(
      about,
      h(
        "div.buttons",
        statusBadge(status),
        !excluded && (groups.length > 0 || !sharing.length) && audience(groups),
        markBadges(document),
      ),
      successor,
      documentFacts({ ...document, groups: [] }, true),
      sharing.some(({ count, first }) => count > first.length) && allReaders(id, signal),
      h("p.detail", { lang: "en" }, detail),
      folder && h("p.quiet", t("It comes from {folder}. Change it, or its groups, there.", { folder })),
      h(
        "div.buttons",
        size > 0 && button(t("Download the file"), () => download(path`documents/${id}/file`)),
        !document.collection.startsWith("attachment:") && [
          superseded_by
            ? button(t("Mark as current"), () => unmark({ superseded_by: null }))
            : button(t("Mark as superseded"), async () => (await supersede(document, signal)) && describe()),
          excluded
            ? button(t("Include again"), () => unmark({ excluded: false }))
            : button(t("Exclude"), async () => (await exclude(document)) && describe()),
        ],
        !folder && [
          button(t("Change groups"), async () => (await changeGroups([document], known.groups)) && describe()),
          button(t("Delete"), async () => (await deleteDocuments([document])) && location.replace("#/documents")),
        ],
      ),
    );
    return document;
  }

  const passages = pagedList({
    async fetch(limit, offset = 0) {
      const found = (await api.get(path`documents/${id}/passages?limit=${limit}&offset=${offset}`, { signal }))
        .passages;
      const items = found.map((each, at) => ({ ...each, position: offset + at }));
      return { items, next: found.length === limit ? offset + limit : null };
    },
    key: ({ position }) => position,
    row: (each) => passage(each),
    nothing: () => empty("file", t("Nothing was read from it.")),
  });
  const [{ name }] = await Promise.all([describe(), passages.load()]);
  return page(name, null, about, h("h2.section", t("As it was read")), passages.element);
}
