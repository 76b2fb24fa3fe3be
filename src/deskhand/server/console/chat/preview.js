// The preview of a cited passage in its original file: on its PDF page, or among the rows of its spreadsheet.

import { api, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { lend, zoomable } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { dataTable } from "../lib/parts.js";

export function preview({ document_id, location, excerpt }) {
  const element = h("div.preview");
  const show = ({ page, sheet, changed }) =>
    fill(
      element,
      changed && h("p.quiet", t("The document has changed since this answer.")),
      page && [h("h4.label", t("Page {number} of {count}", page)), pageView(page)],
      sheet && [h("h4.label", t("Rows")), sheetView(sheet)],
    );
  const gone = (error) => (error.status === 404 ? t("The document is no longer available.") : error.message);
  api
    .post(path`documents/${document_id}/preview`, { location, excerpt })
    .then(show, (error) => fill(element, h("p.quiet", gone(error))));
  return element;
}

function pageView({ image, width, height, marks, ...page }) {
  const blob = new Blob([Uint8Array.from(atob(image), (sign) => sign.charCodeAt(0))], { type: "image/webp" });
  const boxes = marks.map(([left, top, right, bottom]) => {
    const box = h("span.page-mark");
    box.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
    return box;
  });
  const picture = h("img", { src: lend(blob), width, height, alt: t("Page {number} of {count}", page) });
  const onZoom = () => boxes[0]?.scrollIntoView({ block: "center", inline: "center" });
  return h("div.picture.pdf-page", zoomable([picture, boxes], onZoom));
}

function sheetView({ caption, columns, rows, cited }) {
  return [caption && h("p.quiet.plain-text", caption), dataTable(columns, rows, cited)];
}
