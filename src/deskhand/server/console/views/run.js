// The page on which an admin inspects one run: its question, answer, feedback and timeline.

import { answerView } from "../chat/answer.js";
import { attachmentList } from "../chat/attachments.js";
import { Follower } from "../chat/follower.js";
import { timeline } from "../chat/timeline.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { page } from "./page.js";
import { runFacts } from "./runs.js";

export default async function runView({ me, signal }, id) {
  const [run, feedback] = await Promise.all([
    api.get(path`runs/${id}`, { signal }),
    api.get(path`runs/${id}/feedback`, { signal }),
  ]);
  const follower = new Follower(run, signal);
  await follower.loadSteps();
  return page(
    t("Run"),
    null,
    runFacts({ ...run, feedback }),
    feedback.comment && h("p.comment", feedback.comment),
    h(
      "article.turn",
      attachmentList(run),
      h("h2.question", { lang: languageOf(run.question) }, run.question),
      answerView(follower, { isAsker: (run.user_id ?? "") === me.id }),
    ),
    h("h2.section", t("How it was made")),
    timeline(follower),
  );
}
