// Pictures and downloads. They need the key, so they are fetched, and never opened as pages of this origin.

import { path, request } from "./api.js";
import { fill, h } from "./dom.js";

/** An SVG in an `img` can run no script and load nothing. It fits the page, and a press shows it at full size. */
export function picture(address, alt) {
  const figure = h("div.picture");
  const zoom = h("button", {
    "aria-pressed": "false",
    onclick: () => (zoom.ariaPressed = zoom.ariaPressed !== "true"),
  });
  request(address)
    .then((response) => response.blob())
    .then((blob) => figure.append(fill(zoom, h("img", { src: lend(blob), alt }))))
    .catch((error) => figure.append(h("p.problem", error.message)));
  return figure;
}

export async function download(documentId) {
  const response = await request(path`documents/${documentId}/file`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  h("a", { href: lend(await response.blob()), download: name }).click();
}

function lend(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  return url;
}
