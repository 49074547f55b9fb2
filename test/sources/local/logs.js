// Invented session logs. Times are minutes before NOW; each builder gives a row or a list of rows.
import { join } from "node:path";
import { loadConfig } from "../../../server/config/load.ts";
import { judge } from "../../../server/shift/judge.ts";
import { LocalSource } from "../../../server/sources/local/source.ts";
import { put, scratch } from "../../support/scratch.js";

/** The real present, since the times of the files count too. */
const NOW = Date.now();
export const timeAt = (ago) => Math.round(NOW - ago * 60_000);
export const uuid = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;
export const jsonl = (rows) => rows.flat(Infinity).reduce((text, row) => `${text}${JSON.stringify(row)}\n`, "");

const CWD = "/home/ada/shop";
const stamp = (ago) => new Date(timeAt(ago)).toISOString();
let serial = 0;

const row = (ago, type, more) => ({ type, uuid: `u${serial++}`, timestamp: stamp(ago), cwd: CWD, ...more });
const user = (ago, content, more) => row(ago, "user", { message: { role: "user", content }, ...more });
const assistant = (ago, part, stop, more) =>
  row(ago, "assistant", { message: { role: "assistant", content: [part], stop_reason: stop }, ...more });
const use = (ago, id, name, input) => assistant(ago, { type: "tool_use", id, name, input }, "tool_use");

export const claude = {
  kind: "claude",
  file: (n = 1) => `-home-ada-shop/${uuid(n)}.jsonl`,
  header: () => ({ type: "file-history-snapshot", snapshot: {} }),
  prompt: user,
  remark: (ago, text) => assistant(ago, { type: "text", text }, "tool_use"),
  answer: (ago, text) => [
    assistant(ago, { type: "thinking", thinking: "Hm." }, "end_turn"),
    assistant(ago, { type: "text", text }, "end_turn"),
    row(ago, "system", { subtype: "turn_duration" }),
  ],
  use,
  call: (ago, id, command) => use(ago, id, "Bash", { command, description: `Try ${id}` }),
  poll: (ago, id) => use(ago, id, "TaskOutput", { task_id: "b1" }),
  result: (ago, id, content, failed) =>
    user(ago, [{ type: "tool_result", tool_use_id: id, content, is_error: failed }]),
  question: (ago, id, question) => use(ago, id, "AskUserQuestion", { questions: [{ question }] }),
  plan: (ago, plan) => use(ago, "plan", "ExitPlanMode", { plan }),
  interrupt: (ago) => user(ago, [{ type: "text", text: "[Request interrupted by user]" }]),
  error: (ago, text) => [
    assistant(ago, { type: "text", text }, "stop_sequence", { isApiErrorMessage: true }),
    row(ago, "system", { subtype: "turn_duration" }),
  ],
  retry: (ago) =>
    row(ago, "system", { subtype: "api_error", error: { status: 529, error: { message: "Overloaded" } } }),
  injected: (ago) => user(ago, "<system-reminder>Mind the style guide.</system-reminder>"),
  subagent: (rows, n = 2) => ({
    [`-home-ada-shop/${uuid(1)}/subagents/agent-a${n}.jsonl`]: aside(rows),
  }),
};

export const aside = (rows, n = 1) =>
  rows.flat(Infinity).map((own) => ({ ...own, isSidechain: true, sessionId: uuid(n) }));

const line = (ago, type, payload) => ({ timestamp: stamp(ago), type, payload });
const item = (ago, payload) => line(ago, "response_item", payload);
const event = (ago, type, more) => line(ago, "event_msg", { type, ...more });
const typed = (ago, ...texts) =>
  item(ago, { type: "message", role: "user", content: texts.map((text) => ({ type: "input_text", text })) });
const says = (ago, text, phase) => [
  event(ago, "agent_message", { message: text, phase }),
  item(ago, { type: "message", role: "assistant", content: [{ type: "output_text", text }], phase }),
];
const invoke = (ago, id, name, input) =>
  item(ago, { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) });

export const codex = {
  kind: "codex",
  file: (n = 1) => `2027/03/10/rollout-2027-03-10T09-00-00-${uuid(n)}.jsonl`,
  header: (n = 1, source = "cli") => line(600, "session_meta", { id: uuid(n), cwd: CWD, source }),
  event,
  typed,
  prompt: (ago, text) => [event(ago, "task_started"), typed(ago, text), event(ago, "user_message", { message: text })],
  remark: (ago, text) => says(ago, text, "commentary"),
  answer: (ago, text) => [
    ...says(ago, text, "final_answer"),
    event(ago, "task_complete", { last_agent_message: text }),
  ],
  call: (ago, id, cmd) => invoke(ago, id, "exec_command", { cmd }),
  poll: (ago, id) => invoke(ago, id, "write_stdin", { session_id: 7, chars: "" }),
  result: (ago, id, text, failed) =>
    item(ago, {
      type: "function_call_output",
      call_id: id,
      output: `Chunk ID: ${id}\nWall time: ${ago} seconds\nProcess exited with code ${failed ? 1 : 0}\nOutput:\n${text}`,
    }),
  question: (ago, id, question) => invoke(ago, id, "request_user_input", { questions: [{ question }] }),
  plan: (ago, plan) => codex.answer(ago, `<proposed_plan>\n${plan}\n</proposed_plan>`),
  interrupt: (ago) => [typed(ago, "<turn_aborted>Stopped.</turn_aborted>"), event(ago, "turn_aborted")],
  error: (ago, message) => [
    event(ago, "error", { message }),
    event(ago, "task_complete", { last_agent_message: null }),
  ],
  retry: (ago) => event(ago, "stream_error", { message: "Overloaded" }),
  injected: (ago) => typed(ago, "<environment_context>bash</environment_context>"),
  subagent: (rows, n = 2, parent = 1) => ({
    [codex.file(n)]: [codex.header(n, { subagent: { thread_spawn: { parent_thread_id: uuid(parent) } } }), rows],
  }),
};

export const AGENTS = [claude, codex];

/** A log folder that holds `logs` (path: rows or text). Each `open` stands for a new process. */
export function machine(agent, logs = {}) {
  const root = scratch();
  const [folder, dataDir] = [join(root, "agent", "logs"), join(root, "data")];
  const write = (file, rows) => put(join(folder, file), Array.isArray(rows) ? jsonl(rows) : rows);
  for (const [file, rows] of Object.entries(logs)) write(file, rows);
  return {
    folder,
    dataDir,
    write,
    path: join(folder, agent.file()),
    open: () => new LocalSource(agent.kind, folder, dataDir),
  };
}

/** The shift of the last day, as it stood `ago`. */
export function shiftOf(source, ago = 0) {
  source.refresh();
  const now = timeAt(ago);
  const sessions = source.sessions(timeAt(ago + 24 * 60), now, ago === 0 ? Infinity : now);
  return judge({
    observation: { sources: [source.state], roster: null, threads: new Map(), sessions, fixture: false },
    config: { ...loadConfig(undefined), timezone: "UTC" },
    declared: { crews: [], problems: [] },
    now,
  });
}

export const cardsOf = (agent, rows, others) =>
  shiftOf(machine(agent, { [agent.file()]: [agent.header(), rows], ...others }).open()).cards;
