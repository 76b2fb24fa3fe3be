// Turns a run's steps into spans of time, which say which agent worked when, and with which tools.

const HANDOFF = "handoff_to_";
const BLINK = 0.1; // A gap shorter than this many seconds is overhead, and not a model call.

/**
 * Return the spans of a run. Each is `{agent, start, end, input, output, failed, grade, retry, parallel, calls}`, and
 * has no `end` while it is open. A part of a plan has its `title`, and a call of the supervisor's own has its `tool`.
 * The log has no steps for the supervisor's thinking, so the gaps between the other spans are attributed to it.
 */
export function spansOf(steps, endedAt) {
  const spans = [];
  const calls = new Map();
  const working = () => spans.filter((span) => span.end === undefined);
  const idleSince = () => Math.max(0, ...spans.map((span) => span.end ?? 0));
  const sentBack = () => spans.at(-1)?.agent === "validator" && spans.at(-1).grade !== "PASS";

  function begin(agent, start, more) {
    const others = working();
    for (const other of others) other.parallel = true;
    spans.push({ agent, start, calls: [], parallel: others.length > 0, ...more });
    return spans.at(-1);
  }

  function supervise(until) {
    const start = idleSince();
    if (working().length || (spans.length && until - start < BLINK)) return;
    begin("supervisor", start, { end: until, retry: sentBack() });
  }

  function start({ agent, tool, at, content, title, handoff, call: id }) {
    if (agent !== "supervisor" && agent !== "validator") {
      const call = { id, agent, tool, start: at, input: content };
      (calls.get(handoff) ?? working().findLast((span) => span.agent === agent))?.calls.push(call);
      return call;
    }
    // Any agent that is still working when the validator starts has been cut off.
    if (agent === "validator") for (const span of working()) span.end = at;
    supervise(at);
    if (agent === "validator") return begin(agent, at);
    if (!tool.startsWith(HANDOFF)) return begin(agent, at, { tool, input: content });
    return begin(tool.slice(HANDOFF.length), at, { title, input: content, retry: sentBack() });
  }

  for (const step of steps) {
    const { status, call, at, content, failed, grade } = step;
    // A call that paused logs `tool_start` again when it resumes, and keeps its first start.
    if (status === "tool_start" && !calls.has(call)) calls.set(call, start(step));
    if (status === "tool_end" && calls.has(call)) {
      Object.assign(calls.get(call), { end: at, output: content, failed, grade });
      calls.delete(call);
    }
  }
  if (!spans.length) begin("supervisor", 0, { end: endedAt });
  else if (endedAt !== undefined && spans.at(-1).agent !== "validator") supervise(endedAt);
  return spans;
}
