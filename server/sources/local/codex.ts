// One row of a Codex rollout. A message may stand in it twice, as an item and as an event; and the oldest rollouts hold
// bare items, with no envelope and no times.
import { crc32 } from "node:zlib";
import { type Fields, record, word } from "../grok/fields.ts";
import { gistOf, labelOf, partsOf, questionsIn, textIn, timeOf } from "./content.ts";
import { type Log, type Spot, add, addTool, close } from "./log.ts";

/** What the program itself puts in the person's name. */
const INJECTED =
  /^(?:<(?:\/?image|environment_context|user_instructions|turn_aborted|user_action|skill|subagent_notification|[a-z_]+_(?:context|instructions))\b|# AGENTS\.md instructions)/;
/** An editor puts its open files before this. */
const REQUEST = "## My request for Codex:";
const PLAN = /<proposed_plan>\s*/;
/** Lines of a command's output that differ on every run. */
const VOLATILE = /^(?:Chunk ID|Wall time|Original token count)\b.*$|"duration_seconds":[\d.]+/gm;
const FAILED = /^(?:Process exited with code|Exit code:) [1-9]|^Script failed|"exit_code":[1-9]/m;
const HEADER = 400;
/** The two copies of a message stand this near each other. */
const TWIN_WITHIN = 3;

function say(log: Log, kind: "prompt" | "text", spot: Spot, words: string, phase?: unknown): void {
  const text = (kind === "prompt" ? (words.split(REQUEST).at(-1) ?? "") : words).trim();
  const last = log.steps.at(-1);
  const twin = crc32(text);
  const isTwin = last && spot.line - last.line <= TWIN_WITHIN && last.twin === twin;
  if (isTwin) last.twin = undefined;
  else if (kind === "text" && PLAN.test(text))
    add(log, "approval", spot, text.split(PLAN).at(-1)?.replace("</proposed_plan>", ""), { twin, outlasts: true });
  else if (text) add(log, kind, spot, text, { twin, midTurn: phase === "commentary" || undefined });
}

function readMessage(log: Log, item: Fields, spot: Spot): void {
  if (item.role === "assistant") return say(log, "text", spot, textIn(item.content), item.phase);
  if (item.role !== "user") return;
  const text = partsOf(item.content)
    .flatMap((part) => word(part.text)?.trim() ?? [])
    .filter((part) => !INJECTED.test(part))
    .join("\n");
  if (text.startsWith("<user_shell_command>"))
    add(log, "break", spot, `! ${text.split(/<\/?command>/)[1]?.trim() ?? ""}`);
  else say(log, "prompt", spot, text);
}

function argumentsOf(text: string): Fields | undefined {
  try {
    return record(JSON.parse(text));
  } catch {
    return undefined; // a patch or a script
  }
}

function readItem(log: Log, item: Fields, spot: Spot): void {
  const id = word(item.call_id) ?? spot.id;
  if (item.type === "message") readMessage(log, item, spot);
  else if (item.type === "function_call" || item.type === "custom_tool_call" || item.type === "local_shell_call") {
    const whole = word(item.arguments) ?? word(item.input) ?? JSON.stringify(item.action ?? {});
    const name = word(item.name) ?? "shell";
    if (name === "request_user_input") add(log, "question", { ...spot, id }, questionsIn(argumentsOf(whole)));
    else addTool(log, { ...spot, id }, name, whole, gistOf(argumentsOf(whole), whole));
  } else if (item.type === "function_call_output" || item.type === "custom_tool_call_output") {
    const output = textIn(record(item.output)?.content ?? item.output);
    const failed = FAILED.test(output.slice(0, HEADER)) || FAILED.test(output.slice(-HEADER));
    close(log, id, spot.at, failed ? "failed" : "done", output.replace(VOLATILE, ""));
  }
}

function readEnd(log: Log, event: Fields, spot: Spot): void {
  const error = word(record(event.error)?.message) ?? word(event.error);
  const last = log.steps.at(-1);
  if (error !== undefined) {
    if (last?.kind !== "error") add(log, "error", spot, error);
    // Older versions record no error: a request that got nothing back at all is how a failed one looks.
  } else if (last?.kind === "prompt" && event.last_agent_message === null) add(log, "error", spot, "");
  else add(log, "end", spot);
}

function readEvent(log: Log, event: Fields, spot: Spot): void {
  const message = word(event.message) ?? "";
  if (event.type === "user_message") say(log, "prompt", spot, message);
  else if (event.type === "agent_message") say(log, "text", spot, message, event.phase);
  else if (event.type === "task_complete" || event.type === "turn_complete") readEnd(log, event, spot);
  else if (event.type === "error") add(log, "error", spot, message);
  else if (event.type === "stream_error") add(log, "retry", spot, message);
  else if (event.type === "turn_aborted") {
    const reason = word(event.reason) ?? "interrupted";
    add(log, reason === "budget_limited" ? "error" : "break", spot, `(${reason})`);
  }
}

/** A fork or a subagent repeats its parent's header after its own, so only the first counts. */
function readHeader(log: Log, header: Fields): void {
  if (log.id !== undefined) return;
  const subagent = record(header.source)?.subagent;
  log.id = word(header.id);
  log.cwd = labelOf(header.cwd);
  if (subagent !== undefined)
    log.parent = word(record(record(subagent)?.thread_spawn)?.parent_thread_id) ?? word(header.parent_thread_id) ?? "";
}

export function readCodexRow(log: Log, row: Fields, line: number): void {
  const payload = record(row.payload) ?? {};
  const spot: Spot = {
    id: `line ${line}`,
    at: timeOf(row.timestamp),
    line,
    aside: log.parent !== undefined || undefined,
  };
  if (row.type === "session_meta") readHeader(log, payload);
  else if (row.type === "turn_context") log.cwd ??= labelOf(payload.cwd);
  else if (row.type === "event_msg") readEvent(log, payload, spot);
  else if (row.type === undefined && line === 1) readHeader(log, row);
  else readItem(log, row.type === "response_item" ? payload : row, spot);
}
