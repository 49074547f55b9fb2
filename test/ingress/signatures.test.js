import { expect, test } from "vitest";
import { resolveHooks } from "../../server/ingress/hooks.ts";
import { rejectionOf } from "../../server/ingress/signatures.ts";
import { ENV, HOOKS, github } from "./rig.js";

// The examples that GitHub's manual and the Standard Webhooks libraries publish.
const GITHUB = {
  scheme: "github",
  secret: ["It's a", "Secret to Everybody"].join(" "),
  body: "Hello, World!",
  headers: {
    "x-github-delivery": "1",
    "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
  },
};
const SIGNED = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";
const AT = 1_614_265_330_000;
const STANDARD = {
  scheme: "standard-webhooks",
  secret: ["whsec", "_MfKQ9r8GKYqrTwjU", "PD8ILPZIo2LaLaSw"].join(""),
  body: '{"test": 2432232314}',
  headers: {
    "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
    "webhook-timestamp": "1614265330",
    "webhook-signature": SIGNED,
  },
};

const judge = ({ scheme, secret, ...example }, { body = example.body, at = AT, ...headers }) =>
  rejectionOf(scheme, secret, { headers: { ...example.headers, ...headers }, body: Buffer.from(body), at });

test.each([
  [{}, GITHUB],
  [{}, STANDARD],
  [{ at: AT + 300_999 }, STANDARD],
  [{ at: AT - 300_000 }, STANDARD],
  [{ "webhook-signature": `v1,b2xk v1a,b3RoZXI= ${SIGNED}` }, STANDARD],
])("verifies a published example with %j", async (change, example) => {
  expect(await judge(example, change)).toBeUndefined();
});

test.each([
  [{ body: "Hello, World!\n" }, GITHUB, "does not match"],
  [{ body: "\ufeffHello, World!" }, GITHUB, "does not match"],
  [{ body: "" }, GITHUB, "empty"],
  [{ "x-hub-signature-256": "sha256=é" }, GITHUB, "does not match"],
  [{ "x-hub-signature-256": "" }, GITHUB, "x-hub-signature-256 is missing"],
  [{ "x-github-delivery": undefined }, GITHUB, "x-github-delivery is missing"],
  [{ "x-github-delivery": "a".repeat(201) }, GITHUB, "the id"],
  [{ body: '{"test":2432232314}' }, STANDARD, "does not match"],
  [{ "webhook-id": "another" }, STANDARD, "does not match"],
  [{ "webhook-timestamp": "1614265331" }, STANDARD, "does not match"],
  [{ "webhook-timestamp": "1614265330000" }, STANDARD, "not in seconds"],
  [{ "webhook-signature": SIGNED.replace("v1", "v2") }, STANDARD, "does not match"],
  [{ at: AT + 301_000 }, STANDARD, "over 5 minutes"],
  [{ at: AT - 301_000 }, STANDARD, "over 5 minutes"],
])("rejects one with %j", async (change, example, reason) => {
  expect(await judge(example, change)).toContain(reason);
});

test("bad bytes cannot borrow the signature of the text that they decode to", async () => {
  const { headers } = await github({ body: "\ufffd", secret: GITHUB.secret });
  const signed = { "x-hub-signature-256": headers["X-Hub-Signature-256"] };
  expect(await judge(GITHUB, { ...signed, body: "\ufffd" })).toBeUndefined();
  expect(await judge(GITHUB, { ...signed, body: [0xff] })).toContain("not UTF-8");
});

test.each([
  ["CI_PATH", undefined, "is not set"],
  ["CI_PATH", "", "is not set"],
  ["CI_PATH", "q".repeat(15), "is shorter than 16"],
  ["CI_PATH", "q".repeat(513), "is longer than 512"],
  ["CI_PATH", "qq/".repeat(8), "has characters that a URL would change"],
  ["CI_SIGNING", `${"q".repeat(20)}\r`, "begins or ends with a space"],
  ["CI_SIGNING", ENV.CI_PATH, "is the same as CI_PATH"],
  ["REPORT_SIGNING", `whsec_${"q".repeat(28)}`, "is not 24 or more bytes in base64"],
  ["REPORT_SIGNING", `whpk_${"q".repeat(43)}=`, "is not 24 or more bytes in base64"],
])("a bad %s (case %#) stops the start, unechoed and with the fix", (variable, value, fault) => {
  const start = () => resolveHooks(HOOKS, { ...ENV, [variable]: value });
  expect(start).toThrow(`${variable} ${fault}`);
  expect(start).toThrow(
    expect.objectContaining({
      message: expect.not.stringMatching(/qq|plum/),
      fix: expect.stringMatching(`^Set ${variable} to .*openssl rand`),
    }),
  );
});
