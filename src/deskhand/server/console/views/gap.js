// The admins' page for one gap, which is a question that the team could not answer, with the ways to close it.

import { answerView } from "../chat/answer.js";
import { Follower } from "../chat/follower.js";
import { api, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { list } from "../lib/format.js";
import { languageOf, t } from "../lib/i18n.js";
import { announce, complain } from "../lib/notices.js";
import { badge } from "../lib/parts.js";
import { writeAnswer } from "./answers.js";
import { gapFacts, timesAsked } from "./gaps.js";
import { watchDocuments } from "./holdings.js";
import { page } from "./page.js";
import { runRow } from "./runs.js";
import { uploader } from "./uploader.js";

const MOST_RUNS = 20;
const STATUSES = {
  open: ["warn", "gap", t("Open")],
  closed: ["good", "checked", t("Closed")],
  dismissed: ["plain", "minus", t("Dismissed")],
};

export default async function gapView(context, id) {
  const { signal } = context;
  const route = path`team/gaps/${id}`;
  let [gap, holdings] = await Promise.all([api.get(route, { signal }), watchDocuments(context)]);
  const [about, retry] = [h("div"), h("div")];
  const button = (kind, label, action) => h(kind, { onclick: () => action().catch(complain) }, label);
  const toggle = button("button.button", "", async () =>
    show(await api.patch(route, { status: gap.status === "open" ? "dismissed" : "open" })),
  );

  function show(now) {
    if (now.status !== gap.status) announce(STATUSES[now.status][2]);
    gap = now;
    toggle.textContent = gap.status === "open" ? t("Dismiss") : t("Open again");
    fill(about, h("div.buttons", badge(...STATUSES[gap.status]), timesAsked(gap)), gapFacts(gap));
    if (gap.private) about.append(h("p.quiet", t("It was asked in a conversation that had read private text.")));
  }

  function follow(run) {
    const follower = new Follower(run, signal);
    const recheck = () => follower.unfinished || api.get(route, { signal }).then(show, complain);
    follower.addEventListener("change", recheck);
    fill(
      retry,
      h("h2.section", t("Asked again")),
      h("p.quiet", askedAs(gap)),
      answerView(follower, { isAsker: false }),
    );
  }

  const askAgain = async () => follow(await api.post(`${route}/runs`));
  // A question may repeat the restricted text that came before it, so its answer starts with the asker's groups.
  const readers = () => (gap.private ? { groups: gap.groups ?? [] } : { public: gap.public });
  const write = async () => (await writeAnswer({ question: gap.question, ...readers() })) && askAgain();
  const latest = gap.run_ids.slice(-MOST_RUNS).map((id) => path`run_id=${id}`);
  const { runs } = await api.get(`team/runs?${latest.join("&")}`, { signal });
  if (gap.retry_id) await api.get(path`runs/${gap.retry_id}`, { signal }).then(follow, complain);
  show(gap);
  return page(
    t("Gap"),
    null,
    h(
      "div.about",
      h("p.asked", { lang: languageOf(gap.question) }, gap.question),
      about,
      h(
        "div.buttons",
        button("button.button.primary", t("Write an answer"), write),
        button("button.button", t("Ask again"), askAgain),
        toggle,
        button("button.button", t("Save as an eval case"), () => download(`${route}/case`)),
      ),
    ),
    retry,
    holdings.collections.length > 0 && [
      h("h2.section", t("Add a document that answers it")),
      uploader(context, holdings),
    ],
    h("h2.section", t("When it was asked")),
    h(
      "ul.rows",
      runs.map((run) => h("li", runRow(run))),
    ),
  );
}

function askedAs({ groups }) {
  if (!groups) return t("As an admin, like its first asker.");
  return groups.length
    ? t("As a member of {groups}, like its first asker.", { groups: list(groups) })
    : t("As somebody with no groups, like its first asker.");
}
