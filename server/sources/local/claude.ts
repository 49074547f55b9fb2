// One row of a Claude Code session log. Rows of any other type are bookkeeping.
import { type Fields, record, word } from "../grok/fields.ts";
import { gistOf, labelOf, partsOf, questionsIn, textIn, timeOf } from "./content.ts";
import { type Log, type Spot, add, addTool, close } from "./log.ts";
import { rowOf } from "./row.ts";

const INTERRUPTED = /^\[Request interrupted by user/;
const TURNED_DOWN = /^The user doesn't want to (?:proceed|take this action)/;
/** What the program itself puts in the person's name. */
const INJECTED = /^<(?:system-reminder|local-command-caveat|bash-stdout|bash-stderr|ide_\w+|user-prompt-submit-hook)>/;
const WAKES = /^<(?:task-notification|teammate-message)\b/;
const LEAVES = /^\/(?:exit|quit|clear)$/;
const ENDS_TURN = new Set(["end_turn", "stop_sequence", "refusal"]);
const OWN_COPY = Buffer.from(',"toolUseResult":');
const WORTH_SKIMMING = 2048;

function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end).trim() : undefined;
}

function readTyped(log: Log, text: string, spot: Spot): void {
  const last = log.steps.at(-1);
  if (text.startsWith("<local-command-std")) {
    // The command before it was the program's own, and asked nothing of the model.
    if (last?.kind !== "prompt" || !last.text.startsWith("/")) return;
    last.kind = "break";
    if (log.task?.startsWith("/")) log.task = undefined;
  } else if (text.startsWith("<command-")) {
    const command = tagged(text, "command-name") ?? "";
    add(log, LEAVES.test(command) ? "break" : "prompt", spot, `${command} ${tagged(text, "command-args") ?? ""}`);
  } else if (text.startsWith("<bash-input>")) add(log, "break", spot, `! ${tagged(text, "bash-input") ?? ""}`);
  else add(log, INTERRUPTED.test(text) ? "break" : "prompt", spot, text);
}

const holdsOnlyResults = (parts: Fields[]): boolean =>
  parts.length > 0 && parts.every(({ type, text }) => type === "tool_result" && text === undefined);

function readUser(log: Log, row: Fields, spot: Spot): void {
  const content = record(row.message)?.content;
  const parts = partsOf(content);
  for (const { type, tool_use_id: id, is_error: failed, content: given } of parts) {
    if (type !== "tool_result") continue;
    const result = textIn(given);
    close(
      log,
      word(id) ?? "",
      spot.at,
      failed !== true ? "done" : TURNED_DOWN.test(result) ? "dismissed" : "failed",
      result,
    );
  }
  if (holdsOnlyResults(parts) || row.isMeta === true || row.isCompactSummary === true) return;
  const texts =
    typeof content === "string"
      ? [content]
      : parts.flatMap(({ type, text }) => (type === "image" ? "(an image)" : (word(text) ?? [])));
  const text = texts
    .map((part) => part.trim())
    .filter((part) => !INJECTED.test(part))
    .join("\n");
  if (!text) return;
  const origin = word(record(row.origin)?.kind) ?? "human";
  if (origin !== "human" || WAKES.test(text)) add(log, "begin", spot, tagged(text, "summary") ?? origin);
  else readTyped(log, text, spot);
}

function readCall(log: Log, part: Fields, spot: Spot): void {
  const name = word(part.name) ?? "a tool";
  const input = record(part.input);
  const at = { ...spot, id: word(part.id) ?? spot.id };
  if (name === "AskUserQuestion") add(log, "question", at, questionsIn(input));
  else if (name === "ExitPlanMode") add(log, "approval", at, word(input?.plan) ?? name);
  else {
    // The model words a command's description anew each time, and it is the same call for all that.
    const whole = JSON.stringify(input?.command === undefined ? (input ?? {}) : { ...input, description: undefined });
    addTool(log, at, name, whole, gistOf(input, whole));
  }
}

function readAssistant(log: Log, row: Fields, spot: Spot): void {
  const message = record(row.message);
  const parts = partsOf(message?.content);
  const text = textIn(message?.content).trim();
  const stop = word(message?.stop_reason);
  if (row.isApiErrorMessage === true) return add(log, "error", spot, text);
  // The program writes this for the model when a session is resumed.
  if (message?.model === "<synthetic>" && text === "No response requested.") return add(log, "end", spot);
  if (text) add(log, "text", spot, text, { midTurn: stop === "tool_use" || stop === "max_tokens" || undefined });
  for (const part of parts) if (part.type === "tool_use") readCall(log, part, spot);
  // Each block of a message is a row, and every one of them bears the message's stop reason.
  const isThought = parts.some(({ type }) => type === "thinking" || type === "redacted_thinking");
  if (ENDS_TURN.has(stop ?? "") && (text || !isThought)) add(log, "end", spot);
}

function readSystem(log: Log, row: Fields, spot: Spot): void {
  if (row.subtype === "turn_duration") add(log, "end", spot);
  if (row.subtype !== "api_error") return;
  const error = record(row.error);
  const detail = record(record(error?.error)?.error) ?? record(error?.error) ?? error;
  const words = [typeof error?.status === "number" && error.status, word(detail?.message) ?? word(detail?.type)].filter(
    Boolean,
  );
  add(log, "retry", spot, `API error ${words.join(": ")}`);
}

/**
 * The program follows a tool's result with a copy for its own use, often with a whole file in it: about half of a log.
 * What stands before that will do if it is a row in itself, and has all that a row of results is read for. With its
 * keys in another order, or any other spacing, a line is parsed whole.
 */
export function skimClaudeRow(log: Log, line: Buffer): Fields | undefined {
  const end = line.length < WORTH_SKIMMING || !log.cwd || log.steps.length === 0 ? -1 : line.indexOf(OWN_COPY);
  if (end < 0) return undefined;
  const row = rowOf(line.subarray(0, end), "}");
  const isResults = holdsOnlyResults(partsOf(record(row?.message)?.content));
  return isResults && row?.type === "user" && row.timestamp !== undefined ? row : undefined;
}

export function readClaudeRow(log: Log, row: Fields, line: number): void {
  const spot: Spot = {
    id: word(row.uuid) ?? `line ${line}`,
    at: timeOf(row.timestamp),
    line,
    aside: row.isSidechain === true || undefined,
  };
  log.cwd ??= labelOf(row.cwd);
  // A session's own log may hold a subagent's rows too, but does not open with them.
  if (spot.aside && log.steps.length === 0) log.parent ??= word(row.sessionId);
  if (row.type === "user") readUser(log, row, spot);
  else if (row.type === "assistant") readAssistant(log, row, spot);
  else if (row.type === "system") readSystem(log, row, spot);
  else if (row.type === "custom-title") log.name = labelOf(row.customTitle);
  else if (row.type === "ai-title") log.title = labelOf(row.aiTitle);
}
