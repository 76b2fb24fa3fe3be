// Sign-in with an identity provider: the authorization code flow, with PKCE.

import { t } from "./i18n.js";
import { randomId, session } from "./session.js";

const ATTEMPT = "deskhand.sign-in";
const CHOOSE = "deskhand.choose-account";
const RETURNING = "deskhand.returning";
const LONGEST_HISTORY = 50; // Browsers keep no more entries, so past this they cannot be counted.
const redirect_uri = location.origin + location.pathname;
const never = () => new Promise(() => {});
let renewing;
let untried = false;

/** The server has taken the token, so it may be renewed when it expires. */
export const tokenWorks = () => (untried = false);

/** The provider may still know whoever has signed out, and must not sign the next person in as them. */
export const askWhoNextTime = () => localStorage.setItem(CHOOSE, "yes");

/** With `silently`, the provider shows no page: it sends the browser straight back, signed in or not. */
export async function beginSignIn(provider, { silently = false } = {}) {
  if (!crypto.subtle) throw new Error(t("Single sign-on needs HTTPS. Open the console at its https:// address."));
  if (!silently) history.pushState(null, ""); // The provider's pages take the place of this entry, and follow it.
  const secrets = { state: randomId(), nonce: randomId(), verifier: randomId() };
  const attempt = { ...secrets, hash: location.hash, silently, entries: history.length };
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
    ...(localStorage.getItem(CHOOSE) && { prompt: provider.prompt_for_account }),
    ...(silently && { prompt: "none" }),
  };
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  location.replace(url);
}

/** If the provider has just sent the browser back here, trade its code for a token. */
export async function finishSignIn(provider) {
  const reply = new URLSearchParams(location.search);
  if (sessionStorage.getItem(RETURNING)) {
    sessionStorage.removeItem(RETURNING);
    history.pushState(null, ""); // Now Forward does not lead to the provider's pages either.
  }
  if (!provider || !reply.has("state")) return;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT));
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", redirect_uri + (attempt?.hash ?? ""));
  const foreign = new Error(t("That sign-in did not start in this tab. Sign in again."));
  if (reply.get("state") !== attempt?.state) {
    if (session.token) return; // An old reply, out of the browser's history.
    throw foreign;
  }
  if (attempt.silently) session.end();
  if (attempt.silently && reply.has("error")) throw new Error(t("Your sign-in has ended. Sign in again."));
  if (reply.has("error")) throw refusal(Object.fromEntries(reply));
  const grant = { grant_type: "authorization_code", code: reply.get("code"), code_verifier: attempt.verifier };
  const tokens = await exchange(provider, { ...grant, redirect_uri });
  const claims = claimsOf(tokens.id_token); // Only for the nonce: the server checks the signature.
  if (claims.nonce !== attempt.nonce) throw foreign;
  keep(provider, tokens, { name: claims.name ?? claims.preferred_username });
  untried = attempt.silently;
  localStorage.removeItem(CHOOSE);
  if (!attempt.silently && history.length < LONGEST_HISTORY) await returnToStart(attempt);
}

/** Go back past the provider's pages, which are spent. Otherwise Back would lead to one, and it would show an error. */
function returnToStart({ entries }) {
  sessionStorage.setItem(RETURNING, "yes");
  const left = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  history.go(entries - history.length - 1);
  return left;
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

async function refresh({ provider, refresh_token, scope = provider.scope, name }) {
  try {
    const tokens = refresh_token && (await exchange(provider, { grant_type: "refresh_token", refresh_token, scope }));
    if (tokens?.[provider.bearer]) {
      keep(provider, { refresh_token, scope, ...tokens }, { name });
      return true;
    }
  } catch (error) {
    if (!error.final) throw error;
  }
  // There was no refresh token, or it was refused or brought no ID token. The provider may still know the person.
  if (untried) return false; // Its last token was no good, so this would go round for ever.
  await beginSignIn(provider, { silently: true });
  return never();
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

function keep(provider, tokens, more) {
  // A provider may grant less than was asked for, and refuse a refresh that asks for more than it granted.
  const { refresh_token, scope = provider.scope, [provider.bearer]: token } = tokens;
  session.begin({ token, renewal: { provider, refresh_token, scope, ...more } });
}

function claimsOf(token) {
  const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
}

function refusal({ error, error_description }) {
  return new Error(t("The identity provider refused: {reason}", { reason: error_description ?? error }));
}
