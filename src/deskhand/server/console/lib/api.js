// The client of the server's HTTP API. Paths are relative, so the console also works under a proxy's path prefix.

import { emit } from "./dom.js";
import { t } from "./i18n.js";
import { renew } from "./oidc.js";
import { refusal } from "./problems.js";
import { session } from "./session.js";

const SILENCE = 9_000; // Milliseconds of silence before a stream is dropped. The server pings every 4 s.
/** The default timeout of a JSON request, in seconds. */
const PATIENCE = 60;

/** Requests that send and return JSON. The options are those of `fetch`, plus `patience`, a timeout in seconds. */
export const api = {
  get: (path, options) => json(path, options),
  post: (path, body, options) => json(path, { method: "POST", ...encoded(body, options) }),
  put: (path, body) => json(path, { method: "PUT", ...encoded(body) }),
  patch: (path, body) => json(path, { method: "PATCH", ...encoded(body) }),
  delete: (path) => json(path, { method: "DELETE" }),
};

/** A template tag that builds a path, and URL-encodes each value that is put into it. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function request(path, { headers, ...options } = {}) {
  return authorized((key) => fetch(path, { ...options, headers: { ...headers, ...key } }));
}

/**
 * Yield each server-sent event that follows the id `after` as `[id, event]`, and yield `[]` for each keep-alive ping.
 * This uses `fetch` because EventSource cannot send an Authorization header.
 */
export async function* events(path, { after, signal, onOpen }) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog = setTimeout(hangUp, SILENCE);
  try {
    const options = { headers: { "Last-Event-ID": after }, signal: AbortSignal.any([signal, connection.signal]) };
    const reader = (await request(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
    onOpen();
    for (let chunk, rest = ""; !(chunk = await reader.read()).done;) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE);
      const frames = (rest + chunk.value).split("\n\n");
      rest = frames.pop();
      for (const frame of frames) {
        const found = /^id: (\d+)\ndata: (.*)$/s.exec(frame);
        yield found ? [Number(found[1]), parse(found[2])] : [];
      }
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** Post a form, and call `onProgress` with the fraction sent. This uses XHR, since `fetch` reports no progress. */
export async function upload(path, form, onProgress) {
  const send = (key) =>
    new Promise((resolve, reject) => {
      const xhr = new XMLHttpRequest();
      xhr.open("POST", path);
      for (const header of Object.entries(key)) xhr.setRequestHeader(...header);
      xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      xhr.onload = () => resolve(new Response(xhr.response, { status: xhr.status }));
      xhr.onerror = reject;
      xhr.send(form);
    });
  return (await authorized(send)).json();
}

/**
 * Call `send` with the Authorization header, and return the response, or throw if it is an error. After a 401, renew
 * the token if possible and try once more. If that does not help, end the session.
 */
async function authorized(send) {
  const attempt = () =>
    send(session.token ? { Authorization: `Bearer ${session.token}` } : {}).catch((error) => {
      throw ["AbortError", "TimeoutError"].includes(error.name) ? error : new Error(t("The server cannot be reached."));
    });
  let response = await attempt();
  if (response.status === 401 && (await renew())) response = await attempt();
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) {
    session.end();
    emit("signed-out", { local: true });
  }
  throw refusal(status, await response.json().catch(() => ({})));
}

async function json(path, { patience = PATIENCE, signal, ...options } = {}) {
  const deadline = AbortSignal.timeout(patience * 1000);
  try {
    const response = await request(path, { ...options, signal: AbortSignal.any([signal ?? deadline, deadline]) });
    return parse(await response.text());
  } catch (error) {
    throw deadline.aborted ? new Error(t("The server did not answer. Check your connection, and try again.")) : error;
  }
}

function encoded(body, { headers, ...options } = {}) {
  return { ...options, body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
}

/** Parse JSON without rounding large integers, so that an approver sees a long account number exactly as it is. */
export function parse(text) {
  const exact = (_, value, context) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value;
  return JSON.parse(text, /\d{16}/.test(text) ? exact : undefined);
}
