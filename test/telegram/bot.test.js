import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../support/bin.js";
import { writes } from "../support/local.js";
import { put } from "../support/scratch.js";
import { CHAT, OWNER, SECRET } from "./bot-api.js";
import { SETTINGS, chat } from "./chat.js";

test("a newcomer finds the ids, and then only first-hand, fresh commands count", async () => {
  const { api, space, listen } = await chat({ telegram: { tokenEnv: SETTINGS.tokenEnv } });
  const bot = await listen();
  expect(bot.output.stdout).toContain("obeys nobody yet");
  await api.say("/help");
  expect(bot.output.stderr).toContain(`Ignored user ${OWNER} in chat ${CHAT}`);

  put(join(space.dir, "foreman.config.json"), { telegram: SETTINGS });
  const order = "/newfeature A door";
  for (const kind of ["edited_message", "channel_post"]) api.deliver({ [kind]: api.messageOf(order) });
  for (const key of ["sender_chat", "forward_origin", "via_bot"]) api.write(order, { [key]: { id: CHAT } });
  api.write("/newfeature@other_bot A door");
  await api.say("Just talk among people");
  expect(api.sent).toEqual([]);
  expect(await api.say(order, { date: Math.floor(Date.now() / 1000) - 3600 })).toMatch(/sent 1h ago/);
  expect(await api.say("/newfeature Delete the production database")).toMatch(/needs a person's approval/);
  expect(await api.say("/HELP@CREW_BOT")).toContain("/newfeature");
  expect(space.rows("workflow-started")).toEqual([]);

  expect(await space.run("telegram")).toMatchObject({ code: 1, stderr: expect.stringMatching(/already/) });
  bot.child.kill("SIGINT");
  expect((await bot.ended).code).toBe(130);
});

test("the constitution is shown and set, and its old text is kept", async () => {
  const { api, space, listen } = await chat();
  await listen();
  expect(await api.say("/techstack")).toMatch(/no tech stack yet/);
  await api.say("/constitution Tests first.\nThen code.");
  await api.say(`/constitution Never tell ${space.env.FOREMAN_ALERT_BOT}`);
  expect(space.read(".specify/memory/constitution.md")).toMatch(/^Never tell /);
  expect(space.read(".specify/memory/constitution.md")).not.toContain(SECRET);
  const { blob, by } = space.rows("memory-set").at(-1);
  expect(by).toBe(`telegram:${OWNER}`);
  expect(JSON.parse(space.read(`data/blobs/${blob}.json`)).value.before).toBe("Tests first.\nThen code.\n");
  put(join(space.dir, ".specify/memory/constitution.md"), `By hand: ${SECRET}`);
  expect(await api.say("/constitution")).toContain("By hand");

  const outside = put(join(space.root, "outside.md"), "Private");
  symlinkSync(outside, join(space.dir, ".specify/memory/tech-stack.md"));
  expect(await api.say("/techstack Rust")).toMatch(/leads to no file of the repository/);
  expect(readFileSync(outside, "utf8")).toBe("Private");
});

test("it waits out a busy or broken line, and tells a gate that was refused at first", async () => {
  const { api, space, listen } = await chat({ builder: [writes("plan.md", "More.\n".repeat(1000))] });
  api.faults.sendDocument = [{ error_code: 400 }, { error_code: 400 }];
  await space.run("workflow", "start", "feature", "A door");
  api.faults.getUpdates = [{ error_code: 429, parameters: { retry_after: 2 } }];
  api.faults.sendMessage = [{ error_code: 403 }, "cut"];
  const bot = await listen();
  await until(() => space.rows("telegram-notice").some(({ state }) => state === "sent"));
  expect(api.sent.map(({ text }) => text.startsWith("(This may be a repeat"))).toEqual([false, true]);
  expect(api.sent[0].text).toMatch(/^Telegram refused the attachment/);
  await api.say("/help");
  expect(bot.output.stderr).toMatch(/HTTP 429.*Trying again in 2s/);
  expect(bot.output.stderr).toMatch(/The chat is behind.*HTTP 403/);
  expect(bot.output.stderr + space.read("data/audit.jsonl")).not.toContain(SECRET);
});

test.each([
  ["getMe", 401, /does not know the token/],
  ["getUpdates", 409, /something else takes this bot's updates/],
])("%s refused with %i ends it", async (method, error_code, words) => {
  const { api, space } = await chat();
  api.faults[method] = [{ error_code }];
  const { code, stderr } = await space.run("telegram");
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(words) });
  expect(stderr).not.toContain(SECRET);
});
