import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { childEnvironment } from "../../server/workers/environment.ts";
import { scratch } from "../support/scratch.js";

const CONFIG = {
  timezone: "TZ",
  alerts: {
    destinations: { phone: { type: "telegram", tokenEnv: "PHONE", chatId: "CHAT" }, desk: { urlEnv: "desk_url" } },
    heartbeat: { urlEnv: "BEAT" },
  },
  hooks: { ci: { pathSecretEnv: "HOOK_PATH", signingSecretEnv: "HOOK_SIGNING" } },
  addedLater: [{ deep: { keyEnv: "LATER", othersEnv: ["LATER_TOO"] } }],
};
const LONG = "twelve-chars";
const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`PHONE phone DESK_URL BEAT HOOK_PATH HOOK_SIGNING LATER LATER_TOO FOREMAN_GBOT foreman_anything
    GROK_BOT_GATEWAY_TOKEN GROK_BOT_GATEWAY_URL GROK_BOT_GATEWAY_HEADERS GROK_BOT_ACCESS_TOKEN CURSOR_ACCESS_TOKEN
    CURSOR_API_BASE_URL SAND_ACCESS_TOKEN SAND_GATEWAY_TOKEN SAND_HOST_GATEWAY_TOKEN SAND_HOST_GATEWAY_URL
    GH_TOKEN Gh_Token GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN GITHUB_PAT GITHUB_PERSONAL_ACCESS_TOKEN
    TELEGRAM_BOT_TOKEN TELEGRAM_TOKEN SLACK_BOT_TOKEN SLACK_WEBHOOK_URL SLACK_SIGNING_SECRET GIT_CONFIG_VALUE_0`),
)("%s is left out", (name) => {
  expect(childEnvironment(CONFIG, { [name]: "x", LANG: "x" })).toEqual({ LANG: "x" });
});

test.each(
  words(`PATH Path HOME TZ CHAT PHONE_BOOK OPENAI_API_KEY XAI_API_KEY ANTHROPIC_API_KEY CODEX_HOME GROK_HOME FOREMAN
    SANDBOX_MODE GITHUB_PATH GITHUB_ACTIONS GH_HOST SLACK_CHANNEL GIT_AUTHOR_NAME GIT_CONFIG_GLOBAL NPM_TOKEN`),
)("%s stays", (name) => {
  expect(childEnvironment(CONFIG, { [name]: LONG, UNSET: undefined, EMPTY: "" })).toEqual({ [name]: LONG, EMPTY: "" });
});

test("whatever git says would point it at another repository is left out", () => {
  const env = { PATH: process.env.PATH, HOME: scratch() };
  const names = words(execFileSync("git", ["rev-parse", "--local-env-vars"], { env, cwd: env.HOME, encoding: "utf8" }));
  expect(names).toContain("GIT_INDEX_FILE");
  expect(childEnvironment(CONFIG, Object.fromEntries(names.map((name) => [name, "x"])))).toEqual({});
});

test.each([
  ["a copy", { PHONE: LONG, OTHER: LONG }, []],
  ["a copy without the line break", { GH_TOKEN: `${LONG}\n`, OTHER: LONG }, []],
  ["a URL around it", { GH_TOKEN: LONG, OTHER: `https://x:${LONG}@example.com` }, []],
  ["a copy that starts with a slash", { HOOK_SIGNING: `/${LONG}`, OTHER: `/${LONG}` }, []],
  ["a value too short to be a secret", { PHONE: LONG.slice(1), OTHER: LONG.slice(1) }, ["OTHER"]],
  ["an empty secret", { PHONE: "", OTHER: "x" }, ["OTHER"]],
  ["a folder that foreman's setting shares", { FOREMAN_GBOT: "/home/somebody", HOME: "/home/somebody" }, ["HOME"]],
  ["a folder that git's shares", { GIT_WORK_TREE: "/home/somebody", HOME: "/home/somebody" }, ["HOME"]],
  ["a folder named like it", { PHONE: LONG, PATH: `/opt/${LONG}/bin:/bin` }, ["PATH"]],
])("by value: %s", (_, env, kept) => {
  expect(Object.keys(childEnvironment(CONFIG, env))).toEqual(kept);
});

test("what grants name is left out, with its copies, but for an agent's login", () => {
  const env = { STRIPE_KEY: LONG, COPY: LONG, OPENAI_API_KEY: "a", LANG: "C" };
  expect(childEnvironment({}, env, ["stripe_key", "OPENAI_API_KEY"])).toEqual({ OPENAI_API_KEY: "a", LANG: "C" });
});
