// The form for signing in with an access key, or with the organisation's identity provider.

import { fill, h, submitting } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { beginSignIn } from "../lib/oidc.js";
import { session } from "../lib/session.js";
import { preferences } from "../preferences.js";

export function signInView({ oidc, problem: outage }, complaint, onSignedIn) {
  const problem = h("p.problem", { role: "alert" }, complaint ?? outage);
  const key = h("input.field", {
    type: "password",
    required: true,
    autocomplete: "current-password",
    autofocus: !oidc,
  });
  const stay = h("input", { type: "checkbox" });
  const withProvider = () => beginSignIn(oidc).catch((error) => fill(problem, error.message));
  const onsubmit = submitting(() => {
    const token = key.value.trim();
    if (!/^[!-~]+$/.test(token)) return fill(problem, t("That is not a key. Paste it again, with nothing around it."));
    session.begin({ token }, { stay: stay.checked });
    onSignedIn();
  });
  return h(
    "main.gate",
    h(
      "div.gate-card",
      h("img", { src: "console/icon.svg", alt: "", width: 40, height: 40 }),
      h("h1", t("Sign in to Deskhand")),
      problem,
      oidc && h("button.button.primary", { onclick: withProvider, autofocus: true }, t("Continue with single sign-on")),
      oidc && h("p.or", t("or")),
      h(
        "form",
        { onsubmit },
        h("label", t("Access key"), key),
        h("label.choice", stay, t("Stay signed in on this device")),
        h(oidc ? "button.button" : "button.button.primary", t("Sign in")),
      ),
      h("p.quiet", t("Your administrator can give you a key.")),
    ),
    h("div.preferences", preferences()),
  );
}
