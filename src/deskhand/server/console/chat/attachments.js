// The files attached to a question. Each is uploaded, and read by the server, as soon as it is chosen.

import { api, path, upload } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { download, lend, picture } from "../lib/files.js";
import { bytes } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain } from "../lib/notices.js";
import { session } from "../lib/session.js";

const PICTURE = /\.(bmp|gif|jpe?g|png|webp)$/i;

export function attachmentTray({ attachment_bytes, upload_suffixes }) {
  const element = h("ul.attachments", { "aria-label": t("Attachments"), "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true, hidden: true, accept: upload_suffixes.join(",") });
  const button = iconButton("clip", t("Attach a file"), () => picker.click());
  /** A map from each file's chip to a promise of its attachment. The promise resolves to null if the upload failed. */
  const held = new Map();

  async function send(file) {
    if (file.size > attachment_bytes)
      throw new Error(t("The file is over {size}. Split it.", { size: bytes(attachment_bytes) }));
    const form = new FormData();
    form.append("file", file);
    return upload("attachments", form, () => {});
  }

  function add(file) {
    const note = h("small", t("Reading"));
    const remove = iconButton("close", t("Leave out {name}", file), async () => {
      const sent = held.get(chip);
      drop([chip]);
      button.focus();
      // If the deletion fails, the attachment expires by itself.
      if (await sent) api.delete(path`attachments/${(await sent).id}`).catch(() => {});
    });
    const sign = PICTURE.test(file.name) ? h("img.thumbnail", { src: lend(file), alt: "" }) : icon("file");
    const chip = h("li.attachment", sign, h("span", h("span.one-line", file.name), note), remove);
    const read = (attachment) => fill(note, attachment.detail || bytes(file.size)) && attachment;
    function refused(error) {
      chip.classList.add("refused");
      const noPictures = error.status === 403 && PICTURE.test(file.name);
      fill(note, noPictures ? t("This team takes no pictures. Write the text instead.") : error.message);
      return null;
    }
    held.set(element.appendChild(chip), send(file).then(read, refused));
    element.dispatchEvent(new Event("change"));
  }

  function drop(chips) {
    for (const chip of chips) {
      held.delete(chip);
      chip.remove();
    }
    element.dispatchEvent(new Event("change"));
  }

  /**
   * Wait until every file has been read. Return their `ids`, and `sent()`, which removes their chips and is to be
   * called once the server has the question.
   */
  async function ready() {
    const [chips, found] = [[...held.keys()], await Promise.all(held.values())];
    if (found.includes(null)) throw new Error(t("A file could not be attached. Remove it, and send again."));
    return { ids: found.map(({ id }) => id), sent: () => drop(chips) };
  }

  /** Attach the files of a drop or paste event. */
  function take(event, { files }) {
    if (!attachment_bytes || !files.length) return;
    event.preventDefault();
    for (const file of files) add(file);
  }

  picker.onchange = () => {
    for (const file of picker.files) add(file);
    picker.value = "";
  };
  return { element, controls: attachment_bytes > 0 && [button, picker], ready, take, hasFiles: () => held.size > 0 };
}

/** Return the list of the files that were sent with a run's question, or false if there were none. */
export function attachmentList({ attachments }) {
  const chip = ({ id, name }) => {
    if (PICTURE.test(name) && !session.isVisitor) return h("li", picture(path`documents/${id}/pages/1`, name));
    const onclick = () => download(path`documents/${id}/file`).catch(complain);
    return h(
      "li",
      h("button.attachment", { onclick, disabled: session.isVisitor }, icon("file"), h("span.one-line", name)),
    );
  };
  return attachments.length > 0 && h("ul.attachments.sent", { "aria-label": t("Attachments") }, attachments.map(chip));
}
