import { expect, test } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { scratch } from "../support/scratch.js";

const HOOK = { pathSecretEnv: "CI_HOOK_PATH", signature: "github", signingSecretEnv: "GH_K8S_HMAC_SECRET_V2" };
const WORDS = ["correct", "horse", "battery"].join("");
const HEX = "AB12CD34".repeat(4);

const load = (config) => loadConfig(scratch({ "foreman.config.json": config }));

test("reads hooks and the ingress's settings", () => {
  const config = { hooks: { ci: HOOK, Daily_2: { ...HOOK, bot: "Scout", routine: "report" } }, ingress: { port: 0 } };
  expect(load(config)).toMatchObject(config);
});

test.each([
  [{ ci: { ...HOOK, pathSecretEnv: WORDS } }, "has to name an environment variable"],
  [{ ci: { ...HOOK, signingSecretEnv: HEX } }, "has to name an environment variable"],
  [{ ci: { ...HOOK, signingSecretEnv: 123_456_789 } }, '"signingSecretEnv" has to be text.'],
  [{ ci: { ...HOOK, secret: WORDS } }, "A secret belongs in the environment"],
  [{ ci: { ...HOOK, [WORDS]: true } }, "Unknown key."],
  [{ ci: { ...HOOK, signature: WORDS } }, '"signature" has to be "github" or "standard-webhooks"'],
  [{ ci: WORDS }, 'A hook has "pathSecretEnv"'],
  [WORDS, '"hooks" has to be a set of keys and values'],
  [{ [`ci/${WORDS}`]: HOOK }, "A hook's name is part of its URL"],
  [{ ci: { ...HOOK, signingSecretEnv: undefined } }, '"signingSecretEnv" is missing'],
  [{ ci: { ...HOOK, bot: "Scout" } }, '"bot" and "routine" together'],
])("refuses bad hooks (case %#) without quoting a value", (hooks, message) => {
  expect(() => load({ hooks })).toThrow(message);
  expect(() => load({ hooks })).not.toThrow(/horse|AB12|123456/);
});
