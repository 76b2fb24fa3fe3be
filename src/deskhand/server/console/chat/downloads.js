// The ways to take an answer away as a file: the files that the user asked for, and the choice of formats.

import { path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain } from "../lib/notices.js";

const FORMATS = { docx: "Word", xlsx: "Excel", csv: "CSV", md: "Markdown" };

/** Return a button that downloads `address`. It ignores clicks while the server makes the file. */
function downloadButton(selector, address, ...label) {
  async function onclick() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await download(address).catch(complain);
    button.ariaDisabled = null;
  }
  const button = h(selector, { onclick }, label);
  return button;
}

/** Return the `button` for the answer's toolbar, and the row of `formats` that it shows and hides. */
export function exportControls({ run_id }) {
  const choices = Object.entries(FORMATS).map(([format, name]) =>
    downloadButton("button.button", path`runs/${run_id}/export?format=${format}`, name),
  );
  const label = t("Download the answer");
  const formats = h("div.buttons.formats", { role: "group", "aria-label": label, hidden: true }, choices);
  const button = iconButton("download", label, () => {
    formats.hidden = !formats.hidden;
    button.ariaExpanded = String(!formats.hidden);
    if (!formats.hidden) choices[0].focus();
  });
  button.ariaExpanded = "false";
  return { button, formats };
}

export function fileList({ files }) {
  const chip = ({ name, url }) =>
    h("li", downloadButton("button.attachment", `.${url}`, icon("download"), h("span", name)));
  return files.length > 0 && h("ul.attachments.files", { "aria-label": t("Files to download") }, files.map(chip));
}

/** Return a button that downloads the whole table from which a source's rows come. */
export function tableButton({ run_id, id }) {
  const address = path`runs/${run_id}/export?format=xlsx&source=${id}`;
  return downloadButton("button.button", address, icon("download"), t("Download the whole table, with quotes"));
}
