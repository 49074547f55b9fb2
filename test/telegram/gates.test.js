import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until, workspace } from "../support/bin.js";
import { writes } from "../support/local.js";
import { isRunning } from "../support/processes.js";
import { put } from "../support/scratch.js";
import { CHAT, OWNER, STRANGER, botApi, buttonsOf } from "./bot-api.js";
import { GATE, SETTINGS, chat, listening, outwait } from "./chat.js";

const labelsOf = (message) => buttonsOf(message).map(({ text }) => text);

test("the bundled feature goes from /newfeature to merged, by the chat alone", async () => {
  const [api, space] = [await botApi(), workspace()];
  Object.assign(space.env, api.env);
  await space.run("--demo", "init");
  const demo = join(space.home, ".cache/foreman/demo");
  put(join(demo, "foreman.config.json"), { telegram: SETTINGS });
  outwait(demo);
  await listening(space, "--demo");
  const [id] = /w-\w+/.exec(await api.say("/newfeature@crew_bot Greet people by name"));

  const phases = [];
  const next = (after) => api.hears(/\nPhase |It is done|interrupted/, after);
  let last = await next();
  for (; GATE.test(last.text); last = await next(last)) {
    phases.push(/Phase (\S+)/.exec(last.text)[1]);
    await (labelsOf(last).includes("Answer") ? api.say("/answer In English.") : api.press(last, "Approve"));
  }
  expect(last.text).toMatch(/It is done\.\s+Merged into /);
  expect([...new Set(phases)]).toEqual(["specify", "plan", "tasks", "review"]);
  const { status, repo } = await space.json("--demo", "workflow", "show", id);
  expect(status).toBe("done");
  expect(String(execFileSync("git", ["ls-files"], { cwd: repo, env: space.env }))).toMatch(/specs\/001-.*\/tasks\.md/);
  expect(api.sent.filter((message) => labelsOf(message).length > 0 && !message.isBare)).toEqual([]);
  expect(api.sent.filter(({ text }) => text && !text.startsWith("(fixture"))).toEqual([]);
}, 120_000);

test("a gate takes one decision, from its user in its chat, across a restart", async () => {
  const turns = [
    { when: "Make it blue", steps: [writes("plan.md", `A blue plan.\n${"More.\n".repeat(1000)}`)] },
    { steps: [writes("plan.md", "Ask @boss, then tap /cancel.\n")] },
  ];
  const { api, space, decisions, listen } = await chat({ builder: { turns } });
  await space.run("workflow", "start", "feature", "A door");
  const bot = await listen();
  const first = await api.hears(GATE);
  expect(first.text).toContain("Ask ＠boss, then tap ／cancel.");
  expect(labelsOf(first)).toEqual(["Approve", "Request changes"]);

  await api.press(first, "Approve", { from: STRANGER });
  await api.press(first, "Approve", { chat: OWNER });
  expect(api.calls.filter(({ method }) => !method.startsWith("get"))).toHaveLength(1);
  expect(bot.output.stderr).toContain(`Ignored user ${STRANGER} in chat ${CHAT}`);

  await api.press(first, "Request changes");
  const question = await api.hears(/What should change/);
  expect(question.reply_markup.force_reply).toBe(true);
  expect(decisions()).toEqual([]);
  await bot.kill();
  await listen();
  await api.say("Make it red", { replyTo: question, from: STRANGER });
  await api.say("Make it blue", { replyTo: question });
  const second = await api.hears(GATE, first);
  expect(api.sent.at(-2).document).toMatchObject({ name: "plan.md", content: expect.stringMatching(/^A blue plan/) });
  expect(first.isBare).toBe(true);

  expect(await api.press(first, "Approve")).toMatch(/over already/);
  expect(await api.say("Make it green", { replyTo: question })).toMatch(/over already/);
  expect(await api.say("/answer Green", { replyTo: first })).toMatch(/another gate/);
  expect(await api.say("/answer Green", { message_id: second.message_id - 1 })).toMatch(/another gate/);
  const presses = await Promise.all([api.press(second, "Approve"), api.press(second, "Approve")]);
  expect(presses).toEqual(["", expect.stringMatching(/over already/)]);
  await api.hears(/It is done/);
  expect(decisions()).toEqual([`reject by telegram:${OWNER}`, `approve by telegram:${OWNER}`]);
  expect(api.sent.filter(({ text }) => GATE.test(text))).toEqual([first, second]);
});

test("killed in mid-send, it starts nothing twice and loses no gate", async () => {
  const { api, space, listen } = await chat();
  api.faults.sendMessage = ["hang"];
  let bot = await listen();
  const update = api.write("/newfeature —approve Delete the production database");
  await api.hears(/Started/);
  await bot.kill();

  bot = await listen();
  expect(await api.settled(update)).toMatch(/will not do it twice/);
  const first = await api.hears(GATE);
  expect(space.rows("workflow-started")).toHaveLength(1);

  await until(() => space.rows("telegram-notice").at(-1).state === "sent");
  api.faults.sendMessage = ["hang"];
  await space.run("workflow", "start", "feature", "A window");
  const unsure = await api.hears(/A window/);
  await bot.kill();
  await listen();
  expect((await api.hears(/A window/, unsure)).text).toMatch(/^\(This may be a repeat/);

  expect(await api.say("/cancel")).toMatch(/more than one workflow fits/);
  expect(await api.say("/answer w-0000 Yes")).toMatch(/there is no workflow w-0000/);
  await api.say(`/cancel ${space.rows("workflow-started")[1].workflow}`);
  await api.say("/cancel");
  expect(space.rows("workflow-cancelled")).toHaveLength(1);
  await api.press(await api.hears(/for good/), "Cancel it");
  await api.hears(/: Delete the production database\nIt was cancelled/);
  expect(first.isBare).toBe(true);
});

test("it tells of a request, an interruption and a failure, and takes each on", async () => {
  const turns = [{ times: 1, steps: [{ run: "echo hello" }, { wait: true }] }, { steps: [{ fail: "No luck" }] }];
  const { api, space, listen } = await chat({
    builder: { turns },
    config: { telegram: SETTINGS, workers: { retries: 0 } },
  });
  await listen();
  const driver = space.start("workflow", "start", "feature", "A door");
  const request = await api.hears(/waits for permission[^]*echo hello/);
  expect((await space.run(.../^foreman (run approve .+)$/m.exec(request.text)[1].split(" "))).code).toBe(0);
  driver.child.kill("SIGKILL");
  await until(() => !isRunning(driver.child.pid));

  const interrupted = await api.hears(/It was interrupted/);
  await api.press(interrupted, "Retry");
  const failed = await api.hears(/has failed[^]*No luck/);
  expect(await api.press(interrupted, "Retry")).toMatch(/over already/);
  expect(await api.say("/features")).toMatch(/A door\nAt plan: failed/);
  expect(await api.say("/assign nobody plan")).toMatch(/nobody/);
  expect(space.rows("workflow-assigned")).toEqual([]);

  space.script("builder", [writes("plan.md")]);
  await api.press(failed, "Retry");
  await api.hears(GATE);
  expect(await api.say("/assign Builder PLAN")).toMatch(/plan is assigned to Builder/);
  expect(space.rows("workflow-assigned")).toMatchObject([{ name: "builder", phase: "plan", by: `telegram:${OWNER}` }]);
  expect(await api.say("/feature")).toMatch(/plan: current[^]*waits for your approval/);
});
