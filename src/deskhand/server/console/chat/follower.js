// Keeps one run up to date, by streaming its events while it works and polling while it waits for approval.

import { api, events, path } from "../lib/api.js";
import { emit } from "../lib/dom.js";

const POLL = 2000;
const LONGEST_PAUSE = 8000;
const QUIET_BEATS = 2;

/** The live state of a run. It reconnects if the connection breaks, and dispatches `change` after each update. */
export class Follower extends EventTarget {
  draft = "";
  steps = [];
  /** By a call's id, how many documents it has read and how many there are. These are kept out of `steps`. */
  progress = {};
  withdrawn = false;
  offline = false;
  /** The number of times that the run's feedback was changed in another tab or on another device. */
  ratings = 0;
  #beats = 0;
  #lastId = 0;
  #wake = () => {};

  constructor(run, signal) {
    super();
    this.run = run;
    this.signal = signal;
    if (this.unfinished) this.#follow();
  }

  get unfinished() {
    return this.run.status === "running" || this.run.status === "waiting";
  }

  /** Whether the stream is connected but has carried only keep-alive pings for some seconds. */
  get quiet() {
    return this.#beats >= QUIET_BEATS;
  }

  /** Update the run's feedback from a copy that was just fetched, if it differs. */
  rated(feedback) {
    const { vote = null, comment = null } = this.run.feedback ?? {};
    if (vote !== feedback.vote || comment !== feedback.comment)
      this.#set({ run: { ...this.run, feedback }, ratings: this.ratings + 1 });
  }

  /** End the current pause between polls or retries, because the run is known to have changed. */
  nudge() {
    this.#wake();
  }

  async cancel() {
    await api.post(path`runs/${this.run.run_id}/cancel`);
    this.nudge();
  }

  /** Fetch the steps of a run that had already ended when it was loaded, since such a run comes without them. */
  async loadSteps() {
    if (this.unfinished || this.steps.length) return;
    this.steps = (await api.get(path`runs/${this.run.run_id}?include_steps=true`)).steps;
  }

  async #follow() {
    for (let failures = 0; this.unfinished && !this.signal.aborted;) {
      try {
        if (this.run.status === "waiting" && this.#lastId) await this.#poll();
        else await this.#stream();
        failures = 0;
      } catch (error) {
        if (this.signal.aborted) return;
        const gone = error.status === 403 || error.status === 404;
        this.#set(
          gone ? { run: { ...this.run, status: "failed", cause: "ended", detail: error.message } } : { offline: true },
        );
        if (!gone) await this.#pause(Math.min(250 * 2 ** failures++, LONGEST_PAUSE));
      }
    }
  }

  async #stream() {
    const address = path`runs/${this.run.run_id}/events?include_steps=true`;
    const onOpen = () => this.#set({ offline: false });
    for await (const [id, event] of events(address, { after: this.#lastId, signal: this.signal, onOpen })) {
      this.#beats = event ? 0 : this.#beats + 1;
      this.#lastId = id ?? this.#lastId;
      this.#set(event && this.#changes(event));
      if (event?.type === "done" || event?.type === "error") return emit("approvals");
    }
    throw new Error("The stream ended before the run did.");
  }

  #changes(event) {
    switch (event.type) {
      case "token":
        return { draft: this.draft + event.content };
      case "reset":
        return { draft: "", withdrawn: this.withdrawn || ["FAIL", "AMBIGUOUS"].includes(this.steps.at(-1)?.grade) };
      case "step":
        if (event.status === "progress") return { progress: { ...this.progress, [event.call]: event.progress } };
        return { steps: [...this.steps, event] };
      case "done":
      case "error":
        return { run: { ...this.run, ...event }, steps: event.steps, draft: "" };
    }
  }

  /**
   * Pause, then fetch a waiting run, which has no stream. Someone else may have decided in the meantime, and the run
   * may even be waiting for a new approval. In both cases mark it as running, so that its new events are streamed.
   */
  async #poll() {
    await this.#pause(POLL);
    const { status, approvals } = await api.get(path`runs/${this.run.run_id}`, { signal: this.signal });
    const known = new Set(this.run.approvals.map(({ id }) => id));
    const still = status === "waiting" && approvals.every(({ id }) => known.has(id));
    const changes = still ? { approvals } : { status: "running", approvals: [] };
    this.#set({ offline: false, run: { ...this.run, ...changes } });
  }

  #set(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  #pause(milliseconds) {
    return new Promise((resolve) => setTimeout((this.#wake = resolve), milliseconds));
  }
}
