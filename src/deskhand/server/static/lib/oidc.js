// Sign-in with an identity provider: the authorization code flow, with PKCE.

import { t } from "./i18n.js";
import { randomId, session } from "./session.js";

const ATTEMPT = "deskhand.sign-in";
const redirect_uri = location.origin + location.pathname;
let renewing;

export async function beginSignIn(provider) {
  if (!crypto.subtle) throw new Error(t("Single sign-on needs HTTPS. Open the console at its https:// address."));
  const attempt = { state: randomId(), nonce: randomId(), verifier: randomId(), hash: location.hash };
  sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(attempt.verifier));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(digest)));
  const url = new URL(provider.authorization_endpoint);
  const parameters = {
    response_type: "code",
    client_id: provider.client_id,
    scope: provider.scope,
    audience: provider.audience,
    redirect_uri,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    code_challenge_method: "S256",
    ...provider.more,
  };
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  location.assign(url);
}

/** If the provider has just sent the browser back here, trade its code for a token. */
export async function finishSignIn(provider) {
  const reply = new URLSearchParams(location.search);
  if (!provider || !reply.has("state")) return;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT));
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", redirect_uri + (attempt?.hash ?? ""));
  const foreign = new Error(t("That sign-in did not start in this tab. Sign in again."));
  if (reply.get("state") !== attempt?.state) throw foreign;
  if (reply.has("error")) throw refusal(Object.fromEntries(reply));
  const grant = { grant_type: "authorization_code", code: reply.get("code"), code_verifier: attempt.verifier };
  const tokens = await exchange(provider, { ...grant, redirect_uri });
  const claims = claimsOf(tokens.id_token); // Only for the nonce and a name to show: the server checks the signature.
  if (claims.nonce !== attempt.nonce) throw foreign;
  keep(provider, tokens, claims.name ?? claims.preferred_username);
}

/**
 * Whether a new token could be had. Callers share one attempt, as a refresh token may be good only once.
 * If the provider is only down, this throws, and the session is kept for the next try.
 */
export async function renew() {
  if (!session.renewal) return false;
  renewing ??= refresh(session.renewal).finally(() => (renewing = null));
  return renewing;
}

async function refresh({ provider, refresh_token }) {
  try {
    const tokens = await exchange(provider, { grant_type: "refresh_token", refresh_token, scope: provider.scope });
    if (tokens[provider.bearer]) {
      keep(provider, { refresh_token, ...tokens }, session.name);
      return true;
    }
  } catch (error) {
    if (error.final) return false;
    throw error;
  }
  // A refresh need not bring an ID token. The provider still knows the person, and sends the browser straight back.
  await beginSignIn(provider);
  return new Promise(() => {});
}

async function exchange({ token_endpoint, client_id }, grant) {
  const body = new URLSearchParams({ client_id, ...grant });
  const response = await fetch(token_endpoint, { method: "POST", body }).catch(() => {
    throw new Error(t("The identity provider cannot be reached, or does not allow this origin."));
  });
  const tokens = await response.json().catch(() => ({ error: response.status }));
  const final = [400, 401].includes(response.status) && tokens.error !== "temporarily_unavailable";
  if (tokens.error || !response.ok) throw Object.assign(refusal({ error: tokens.detail, ...tokens }), { final });
  return tokens;
}

function keep(provider, tokens, name) {
  const { refresh_token, [provider.bearer]: token } = tokens;
  session.begin({ token, name, renewal: refresh_token && { provider, refresh_token } });
}

function claimsOf(token) {
  const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
}

function refusal({ error, error_description }) {
  return new Error(t("The identity provider refused: {reason}", { reason: error_description ?? error }));
}
