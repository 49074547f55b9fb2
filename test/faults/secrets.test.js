// A different secret in every place where text comes in, and a search for them everywhere that text goes out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approval, attachment, direct, member, person, says, widget } from "../../fixtures/entries.ts";
import { writeAppFolder } from "../../fixtures/layout.js";
import { sha256 } from "../../server/files/names.ts";
import { DESTINATIONS, standIns } from "../alerts/stand-ins.js";
import { ENV, HOOKS, filesIn, github } from "../ingress/rig.js";
import { connect } from "../mcp/client.js";
import { AGENTS, jsonl, timeAt } from "../sources/local/logs.js";
import { until } from "../support/bin.js";
import { localCrew, writes } from "../support/local.js";
import { put } from "../support/scratch.js";
import { bot, group } from "../sync/accounts.js";
import { botApi } from "../telegram/bot-api.js";
import { SETTINGS, listening, outwait } from "../telegram/chat.js";

/** The first few need no context, and can be part of a name. They are put together here, to trip no scanner. */
const TOKENS = [
  (core) => ["ghp", core].join("_"),
  (core) => ["sk", "ant", "api03", core].join("-"),
  (core) => ["xoxb", "1234567890", core].join("-"),
  (core) => ["AKIA", core.slice(0, 16).toUpperCase()].join(""),
];
const SHAPES = [
  ...TOKENS,
  (core) => `DB_PASSWORD=${core}`,
  (core) => `postgres://app:${core}@db.example.com/shop`,
  (core) => `Authorization: Bearer ${core}`,
  (core) =>
    `${"-".repeat(5)}BEGIN PRIVATE KEY${"-".repeat(5)}\n${core}\n${"-".repeat(5)}END PRIVATE KEY${"-".repeat(5)}`,
];

/** By place: the start of its secret, which is enough to know it by even when it has been cut short. */
const planted = new Map();

function secret(place, shapes) {
  const core = `K${sha256(place).slice(0, 35)}`;
  planted.set(place, core.slice(0, 10).toLowerCase());
  return shapes[planted.size % shapes.length](core);
}

/** Each comes after the name of its place, which shows that the text around it did get through. */
const text = (place) => `${place} ${secret(place, SHAPES)} `;
const name = (place) => `${place}-${secret(place, TOKENS)}`;

function account() {
  const [ada, bo] = [bot(name("botid"), name("botname"), { title: name("bottitle") }), bot("bo", "Bo")];
  const { sent, received } = direct(timeAt(50), ada, bo, `Please check ${text("handoff")}`);
  const desk = group(name("groupid"), name("groupname"), [ada.id, bo.id]);
  const threads = {
    [ada.id]: [
      sent,
      attachment(timeAt(40), `/workspace/${name("attachment")}.txt`),
      person(timeAt(30), text("request")),
      says(timeAt(29), text("reply"), { id: name("entryid") }),
      widget(timeAt(28), text("question"), [text("option")]),
      approval(timeAt(27), text("approval"), text("command")),
    ],
    bo: [received],
    [desk.id]: [member(timeAt(45), ada, `@Bo please send ${text("grouppost")}`)],
  };
  return { agents: [ada, bo, desk, bot(name("workerid"), "Cy")], threads, botsReply: true };
}

function sessions(home) {
  for (const agent of AGENTS) {
    const { kind } = agent;
    const rows = [
      agent.header(),
      agent.prompt(9, text(`${kind}prompt`)),
      agent.call(8, "c1", text(`${kind}call`)),
      agent.result(7, "c1", text(`${kind}result`), true),
      agent.question(6, "q1", text(`${kind}question`)),
    ];
    const project = name(`${kind}project`);
    const file = join(home, kind === "claude" ? ".claude/projects" : ".codex/sessions", agent.file());
    put(
      file.replace("ada-shop", `ada-${project.replaceAll("_", "-")}`),
      jsonl(rows).replaceAll("ada/shop", `ada/${project}`),
    );
  }
}

/** The app's cache has the same account as gbot, and takes no process to read. */
const SOURCES = ["app:app", "claude", "codex", "runs"];

async function crew() {
  const [alerts, api] = [await standIns(), await botApi()];
  const plan = { name: "plan", bot: "builder", prompt: "Plan: {{request}}", artifact: "plan.md", approval: true };
  const file = `${name("filename")}.txt`;
  const finding = { severity: "high", file, line: 1, summary: text("finding"), evidence: text("proof") };
  const work = [
    { say: text("agentsays") },
    writes(file, text("diff")),
    { run: `echo '${text("toolcall")}'`, unasked: true },
  ];
  const turns = [
    { when: "Plan:", steps: [writes("plan.md", text("artifact"))] },
    { when: "localtask", steps: [...work, { wait: true }] },
  ];
  const destinations = Object.entries(DESTINATIONS)
    .filter(([key]) => key !== "telegram")
    .map(([key, each]) => [key, { ...each, local: true }]);
  const space = localCrew({
    builder: { turns, steers: true },
    reviewer: [{ verdict: "approve", summary: text("verdict"), findings: [finding] }],
    config: {
      alerts: { destinations: Object.fromEntries(destinations) },
      telegram: SETTINGS,
      hooks: HOOKS,
      sources: SOURCES,
    },
    files: { "crews/workflows/feature.yaml": { phases: [plan] } },
  });
  const hosted = account();
  space.simulate(hosted);
  writeAppFolder(join(space.dir, "app"), hosted);
  sessions(space.home);
  Object.assign(space.env, ENV, alerts.env, api.env);
  outwait(space.dir);
  return { space, alerts, api };
}

test("no planted secret gets out", { timeout: 240_000 }, async () => {
  const { space, alerts, api } = await crew();
  const out = {};
  async function printed(...args) {
    const { code, stdout, stderr } = await space.run(...args);
    expect(code, stdout + stderr).toBe(0);
    out[`${Object.keys(out).length}: ${args[0]} ${args[1]}`] = stdout + stderr;
    return stdout;
  }

  space.git("switch", "--quiet", "--create", name("branch"));
  out.branch = await space.run("dispatch", "builder", "Make the file", "--no-spec");
  expect(out.branch).toMatchObject({ code: 1, stderr: expect.stringContaining("Rename that branch") });
  space.git("switch", "--quiet", "main");

  const check = put(join(space.root, "check.txt"), text("checkoutput"));
  await printed("spec", "add", "Make the file", "--steps", "It is there", "--verify", `cat ${check}`);
  const working = space.start("dispatch", "builder", text("localtask"), "--spec", "1", "--approve");
  await until(() => space.heard("builder").length > 0);
  const [{ run }] = space.rows("run-started");
  await printed("run", "steer", run, text("steer"), "--approve");
  out.dispatch = await working.ended;
  await printed("verify", run);
  for (const flags of [[], ["--check"], ["--diff"]]) await printed("run", "logs", run, ...flags);
  await printed("run", "merge", run, "--acknowledge");
  await printed("dispatch", "Cy", text("hostedtask"), "--no-spec", "--approve");
  const [id] = /w-\w+/.exec(await printed("workflow", "start", "feature", text("wish"), "--approve"));
  await printed("workflow", "reject", id, text("rejection"));

  const ingress = space.start("ingress", "--port", "0");
  const hook = await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(ingress.output.stdout)?.[0]);
  const { path, ...delivery } = await github({
    id: name("deliveryid"),
    body: JSON.stringify({ note: text("hookbody") }),
  });
  expect((await fetch(hook + path, delivery)).status).toBe(200);
  out.ingress = ingress.output;
  await printed("ingress", "list", "--bodies");

  const page = join(space.root, "page.html");
  const { cards } = JSON.parse(await printed("report", "--json", "--html", page));
  for (const flags of [[], ["--markdown"], ["--line"], ["--json", "--source", "gbot"]])
    await printed("report", ...flags);
  await printed("capture", join(space.root, "capture"));

  const { url } = await space.board();
  const details = new URLSearchParams([["night", ""], ...cards.map((card) => ["bot", card.id])]);
  for (const route of ["/", `/api/board?${details}`]) out[route] = await (await fetch(url + route)).text();
  expect(JSON.parse(out[`/api/board?${details}`]).details).toHaveLength(cards.length);
  out.events = "";
  for await (const chunk of (await fetch(`${url}/api/events`)).body) {
    out.events += Buffer.from(chunk).toString();
    if (/data:.*\n\n/s.test(out.events)) break;
  }

  const { call } = await connect(space);
  for (const tool of ["get_shift", "get_plan", "list_specs", "list_runs"]) out[tool] = await call(tool);
  out.get_bot = await Promise.all(cards.map((card) => call("get_bot", { bot: card.id })));
  out.get_run = await Promise.all(space.rows("run-started").map((row) => call("get_run", { run: row.run })));

  out.watch = space.start("watch").output;
  await until(() => alerts.got.slack.length > 0 && alerts.got.webhook.length > 0);
  await listening(space);
  await api.hears(/waits for your approval/);
  for (const command of ["/features", `/feature ${id}`]) await api.say(command);
  Object.assign(out, { alerts: alerts.got, telegram: api.calls });

  const data = join(space.dir, "data");
  for (const file of [
    page,
    join(data, "audit.jsonl"),
    ...filesIn(join(data, "blobs")),
    ...filesIn(join(space.root, "capture")),
  ])
    out[file] = file + readFileSync(file, "utf8");

  const texts = Object.entries(out).map(([where, value]) => [where, JSON.stringify(value).toLowerCase()]);
  const holding = (words) => texts.filter(([, all]) => all.includes(words)).map(([where]) => where.slice(0, 60));
  const leaks = [...planted].map(([place, start]) => [place, ...holding(start)]).filter((found) => found.length > 1);
  expect(leaks).toEqual([]);
  // Such an id goes by a digest, and what a tool gave back is never quoted. All else was shown somewhere.
  const unseen = [...planted.keys()].filter((place) => holding(place).length === 0);
  expect(unseen.filter((place) => !/(?:id|result)$/.test(place))).toEqual([]);
});
