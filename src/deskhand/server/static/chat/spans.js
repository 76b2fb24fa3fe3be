// From a run's steps to spans of time: who worked when, and with which tools.

const HANDOFF = "handoff_to_";
const BLINK = 0.05; // Seconds. A shorter gap is bookkeeping, and not a model at work.

/**
 * Each span is `{agent, start, end, input, output, failed, grade, retry, parallel, calls}`, and has no `end` while it
 * is open. The log has no steps for the supervisor's own work, nor for the start of a retry: they fill the gaps.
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
    if (working().length || (spans.length && !sentBack() && until - start < BLINK)) return;
    begin("supervisor", start, { end: until, retry: sentBack() });
  }

  const current = (agent) => working().findLast((span) => span.agent === agent);
  const resumed = (agent) => current(agent) ?? begin(agent, idleSince(), { retry: sentBack() });

  for (const { status, agent, tool, call, at, content, failed, grade } of steps) {
    if (status === "node_end") continue;
    const whole = agent === "supervisor" ? tool.slice(HANDOFF.length) : agent === "validator" && agent;
    const open = calls.get(call);
    if (status === "tool_end") {
      Object.assign(open ?? (whole ? resumed(whole) : {}), { end: at, output: content, failed, grade });
      calls.delete(call);
    } else if (whole && !open) {
      if (whole === "validator") for (const span of working()) span.end = at; // Their time ran out.
      supervise(at);
      calls.set(call, begin(whole, at, { input: content }));
    } else if (!open) {
      calls.set(call, { tool, start: at, input: content });
      resumed(agent).calls.push(calls.get(call));
    }
  }
  if (!spans.length) begin("supervisor", 0, { end: endedAt });
  else if (endedAt !== undefined && spans.at(-1).agent !== "validator") supervise(endedAt);
  return spans;
}
