// Each reader, with a sound input. `read(text, dir)` gives something truthy for that one, so it is known to be reached.
import { join } from "node:path";
import { stringify } from "yaml";
import { approval, attachment, direct, event, member, person, says, widget } from "../../fixtures/entries.ts";
import { writeAppFolder, writeCaptureFolder } from "../../fixtures/layout.js";
import { readBeads } from "../../server/beads/file.ts";
import { loadConfig } from "../../server/config/load.ts";
import { allowanceWarning } from "../../server/crews/allow.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { parseSchedule } from "../../server/crews/schedule.ts";
import { parseGrants } from "../../server/grants/parse.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { START, seal } from "../../server/ledger/row.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { hear } from "../../server/runs/answer.ts";
import { logReader } from "../../server/folds/run-log.ts";
import { judge } from "../../server/shift/judge.ts";
import { readTranscript, shelfIn } from "../../server/sources/runs/transcript.ts";
import { newEntry } from "../../server/spec/entry.ts";
import { readEntries } from "../../server/spec/file.ts";
import { matcherOf } from "../../server/spec/patterns.ts";
import { wishIn } from "../../server/telegram/buttons.ts";
import { commandIn, heardIn } from "../../server/telegram/updates.ts";
import { commandsIn } from "../../server/text/shell-words.ts";
import { requestOf } from "../../server/workers/acp-requests.ts";
import { describeRequest, isAllowed } from "../../server/workers/permissions.ts";
import { definitionOf } from "../../server/crews/workflows.ts";
import { openQuestions, parseTasks } from "../../server/workflows/tasks.ts";
import { claude, codex, jsonl, timeAt } from "../sources/local/logs.js";
import { put } from "../support/scratch.js";

const plainJson = (value) => JSON.parse(JSON.stringify(value));
const yaml = (value) => stringify(plainJson(value));
const AT = "2026-12-15T08:00:00.000Z";

const [scout, clerk] = ["Scout", "Clerk"].map((name) => ({ id: name.toLowerCase(), name }));
const agents = [scout, clerk, { id: "team", name: "Team", isGroup: true, memberIds: ["scout", "clerk"] }];
const entries = [
  person(timeAt(90), "Fix /workspace/shop/a.ts, please."),
  says(timeAt(80), "On it.", { streaming: false, requestId: "r1" }),
  member(timeAt(70), scout, "@Clerk check it. It is done."),
  direct(timeAt(60), scout, clerk, "Can you look?").sent,
  widget(timeAt(50), "Which one?", ["A", "B"], { respondedValue: "A" }),
  approval(timeAt(40), "Delete it", "pending"),
  attachment(timeAt(30), "/workspace/a.png", { foreman: { changedAt: timeAt(29), afterGap: true } }),
  event(timeAt(25), { type: "automation-changed", action: "created", automationName: "morning" }),
];
const account = { agents, threads: { scout: entries, team: entries } };

/** From the files to the cards. */
async function cardsFrom(kind, dir) {
  const monitor = await openMonitor({ dataDir: join(dir, "data") }, { sources: [{ kind, path: dir }], local: true });
  await monitor.refresh();
  return plainJson(judge(monitor.inputs())).cards.some(({ state }) => state === "waiting");
}

const inCapture = (file) => (text, dir) => {
  put(join(writeCaptureFolder(dir, account), file), text);
  return cardsFrom("capture", dir);
};

const inApp = (fileOf) => (text, dir) => {
  put(fileOf(writeAppFolder(dir, account)), text);
  return cardsFrom("app", dir);
};

const session = (agent, folder) => ({
  sample: [
    agent.header(),
    agent.prompt(50, "Fix it."),
    agent.call(49, "c1", "npm test"),
    agent.result(48, "c1", "failed", true),
    agent.retry(47),
    agent.error(46, "Overloaded"),
    agent.plan(45, "Do it."),
    agent.prompt(44, "Go on."),
    agent.question(43, "q1", "Which one?"),
  ].flat(Infinity),
  write: jsonl,
  read: (text, dir) => put(join(dir, folder, agent.file()), text) && cardsFrom(agent.kind, dir),
});

const crew = {
  name: "night",
  timezone: "UTC",
  bots: [
    {
      name: "Scout",
      instructions: "Watch.",
      agent_budget: 4,
      needs_approval: ["publish"],
      avatar: { color: "red" },
      notify: true,
    },
    {
      name: "Clerk",
      role: "checker",
      previously: ["Old"],
      routines: [{ name: "a", schedule: "0 9 * * *", prompt: "Go." }],
    },
    { name: "builder", agent: "own", command: ["own", "acp"], allow: ["npm test *"], instructions_file: "night.yaml" },
  ],
  groups: [{ name: "Team", members: ["Scout", "Clerk"] }],
};
const crewsIn = (text, dir) => put(join(dir, "crews", "night.yaml"), text) && loadCrews(dir, "UTC").crews;

const line = {
  version: 1,
  id: "a",
  at: AT,
  kind: "tool",
  status: "open",
  by: "bot",
  text: "ls",
  command: "ls",
  digest: 1,
};
const rows = [seal({ type: "gate", name: "Scout" }, START, AT)];
rows.push(seal({ type: "gate", name: "Clerk" }, rows[0].head, AT));
const party = { id: 7 };

/** Those that go through files, and on to a shift, are the slow ones. */
export const SOURCES = {
  "a capture's thread": {
    sample: { transcript: { entries, nextBeforeSeq: 3 }, foreman: { problem: "late" } },
    read: inCapture("threads/scout.json"),
  },
  "a capture's roster": {
    sample: [scout, { ...clerk, kind: "group", members: ["scout"] }],
    read: inCapture("bots.json"),
  },
  "a capture's manifest": {
    sample: { version: 1, capturedAt: new Date(timeAt(0)).toISOString(), fixture: true },
    read: inCapture("capture.json"),
  },
  "the app's roster": {
    sample: { value: { rows: agents.map((row) => ({ ...row, lastActivityAt: timeAt(25) })) } },
    read: inApp(({ roster }) => roster),
  },
  "the app's chat": {
    sample: { value: { entries, persistedAt: timeAt(0) } },
    read: inApp(({ threads }) => threads.get("team")),
  },
  "a Claude Code log": session(claude, "projects"),
  "a Codex log": session(codex, "sessions"),
};

export const FILES = {
  "the config": {
    sample: {
      stallMinutes: 5,
      timezone: "UTC",
      ignore: ["loop"],
      bots: { Scout: { thresholds: { silentHours: 1 } } },
      sources: ["app:~/a"],
      workers: { caps: { codex: 1 } },
      telegram: { tokenEnv: "FOREMAN_ALERT_TOKEN", chatId: 7, users: [7] },
    },
    read: (text, dir) => put(join(dir, "foreman.config.json"), text) && loadConfig(dir).stallMinutes === 5,
  },
  "a crew": { sample: crew, write: yaml, read: (text, dir) => crewsIn(text, dir)[0] },
  "a workflow": {
    sample: {
      phases: [
        {
          name: "plan",
          bot: "builder",
          prompt: "Plan {{request}}",
          artifact: "specs/{{feature}}/a.md",
          approval: true,
          retries: 1,
        },
        { name: "build", tasks: "specs/a.md", prompt: "Do it." },
        { name: "check", verify: "npm test", review: "Clerk", timeout_minutes: 5, merge: true },
      ],
    },
    write: yaml,
    read: (text, dir) =>
      put(join(dir, "crews", "workflows", "a.yaml"), text) && definitionOf(dir, crewsIn(yaml(crew), dir), "a"),
  },
  "spec.json": {
    sample: plainJson({
      version: 1,
      entries: [newEntry(1, { description: "A", category: "b", steps: ["c"], requires: [], files: ["d"] })],
    }),
    read: (text, dir) => readEntries(put(join(dir, "spec.json"), text))[0],
  },
  "a Beads export": {
    sample: [
      { id: "a", title: "A", priority: "P1", updated_at: AT, dependencies: [{ depends_on_id: "b", type: "blocks" }] },
      { _type: "memory" },
    ],
    write: jsonl,
    read: (text, dir) => readBeads(put(join(dir, "issues.jsonl"), text)).has("a"),
  },
  "a run's transcript": {
    sample: [line, { ...line, status: "done", output: "a" }],
    write: jsonl,
    async read(text, dir) {
      put(join(dir, "transcript.jsonl"), text);
      return [await logReader(dir)(), readTranscript(shelfIn(dir), dir, Infinity).entries].every(([first]) => first);
    },
  },
  "the ledger": {
    sample: rows.map((row) => JSON.parse(row.line)),
    write: jsonl,
    async read(text, dir) {
      put(join(dir, "audit.head"), { version: 1, ...rows[1].head });
      put(join(dir, "audit.jsonl"), text);
      return (await new Ledger(dir).rows())[1];
    },
  },
  "an ACP request": {
    // The SDK has checked the rest. The tool's input is the agent's own.
    sample: { command: ["bash", "-lc", "cd src && npm test"], cwd: ".", edits: [{ file_path: "src/a.ts" }] },
    read(text, dir) {
      const request = requestOf({ toolCallId: "a", kind: "execute", rawInput: jsonIn(text) });
      return describeRequest(request) && isAllowed(request, { tree: dir, allow: ["npm test *"], mayEdit: true });
    },
  },
};

function jsonIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const TEXTS = {
  "the grants": {
    sample: {
      version: 1,
      grants: [{ bot: "Scout", service: "mail", scopes: ["read"], ref: "file:~/a", expiresAt: AT, note: "Why" }],
    },
    read: (text) => parseGrants(text)[0],
  },
  "a checker's answer": {
    sample: {
      review: "TOKEN",
      verdict: "approve",
      summary: "Fine.",
      findings: [{ severity: "low", file: "a.ts", line: 3 }],
    },
    write: (value) => `Here:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``,
    read(text) {
      const reply = { author: clerk, thread: "clerk", kind: "text", status: "done", text };
      return hear([reply], "clerk", "TOKEN", (said) => said.text).status === "answered";
    },
  },
  "a Telegram update": {
    sample: [
      {
        update_id: 1,
        message: {
          message_id: 2,
          date: 3,
          from: party,
          chat: party,
          text: "/answer@bot w-1 Yes",
          reply_to_message: { message_id: 1 },
        },
      },
      {
        update_id: 2,
        callback_query: { id: "a", from: party, message: { message_id: 2, chat: party }, data: "1 approve w-1 g" },
      },
    ],
    read: (text) =>
      [jsonIn(text)]
        .flat()
        .map(heardIn)
        .map((heard) => heard && ("text" in heard ? commandIn(heard.text) : wishIn(heard.data)))
        .every(Boolean),
  },
  "a schedule": {
    sample: "TZ=UTC */15 9-17 1,29 feb-dec mon-sun",
    read(text) {
      const { schedule } = parseSchedule(text, "UTC");
      return [schedule?.next(Date.parse(AT)), schedule?.previous(Date.parse(AT))].every(Boolean);
    },
  },
  "an interval": { sample: "@every 1h30m", read: (text) => parseSchedule(text, "UTC").schedule },
  "tasks.md": {
    sample:
      "# A\n<!-- b -->\n- [ ] T001 [P] [US1] Do `a`\n  - then b\n- [ ] **T002** [P] After T001-T003 [NEEDS CLARIFICATION: why?]\n```\n- [x] c\n```\n",
    read: (text) => openQuestions(text).concat(parseTasks(text)).length === 3,
  },
  "a command line": {
    sample: String.raw`cd src && npm test -- 'a b' "c\"d" e\ f 2>&1 | tail`,
    read: (text) => [allowanceWarning(`${text} *`), commandsIn(text)][1],
  },
  "a pattern of paths": {
    sample: "src/**/{a,[b-d]?}*.{js,ts}",
    read: (text) => [false, true].map((widely) => matcherOf(text, { widely })("src/x/a1.ts")).every(Boolean),
  },
};
