import { build } from "esbuild";
import { expect, it } from "vitest";
import { ROOT, until, workspace } from "../support/bin.js";
import { ENV, HOOKS, github, secretsIn, standard } from "./rig.js";

function hooked(files, hooks = HOOKS) {
  const space = workspace({ config: { hooks, ingress: { port: 0, maxBodyKiB: 1 } }, files });
  Object.assign(space.env, ENV);
  return space;
}

async function serve(space, ...args) {
  const started = space.start("ingress", ...args);
  const url = await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(started.output.stdout)?.[0]);
  return { ...started, url, send: ({ path, ...init }) => fetch(url + path, init) };
}

it("loses nothing to a SIGKILL right after the answer, and counts the delivery once", async () => {
  const space = hooked();
  const delivery = standard({ id: "one", at: Date.now() });
  const first = await serve(space);
  const answer = await first.send(delivery);
  first.child.kill("SIGKILL");
  const { stdout, stderr } = await first.ended;
  expect(answer.status).toBe(200);
  expect((await space.json("audit")).rows).toMatchObject([{ type: "check-in", name: "Scout", delivery: "one" }]);

  const second = await serve(space);
  expect(await (await second.send(delivery)).json()).toMatchObject({ status: "repeated" });
  const large = await github({ body: "x".repeat(1025) });
  expect((await second.send(large)).status).toBe(413);
  expect((await second.send({ ...large, body: new Blob([large.body]).stream(), duplex: "half" })).status).toBe(413);
  const listed = await space.run("ingress", "list");
  expect(listed.stdout).toMatch(/report +verified +one +check-in of Scout[^]*repeated[^]*2 of 2 kept/);
  expect((await space.json("audit")).rows).toHaveLength(1);
  expect(secretsIn(space.root, stdout, stderr, listed.stdout, ...Object.values(second.output))).toEqual([]);
});

it("says when the port is taken, and lets one server at a time use a workspace", async () => {
  const space = hooked();
  const { url, send } = await serve(space);
  expect(await (await send({ path: "/health" })).json()).toEqual({ ok: true });
  expect(await space.run("ingress", "--port", new URL(url).port)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`already in use\nIf an ingress is running, it is at ${url}`),
  });
  expect((await space.run("ingress")).stderr).toContain("another `foreman ingress` holds");
});

it.each([
  [["--port", "http"], HOOKS, "--port cannot be"],
  [["list", "--status", "verfied"], HOOKS, 'Did you mean "verified"'],
  [[], {}, "no hook is declared"],
  [[], { ci: { ...HOOKS.ci, pathSecretEnv: "UNSET" } }, "UNSET is not set\nSet UNSET to"],
])("refuses %j (case %#)", async (args, hooks, message) => {
  expect(await hooked({}, hooks).run("ingress", ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

it("says fixture under --demo", async () => {
  const space = workspace();
  expect((await serve(space, "--demo", "--port", "0")).output.stdout).toContain("FIXTURE DATA");
  expect(await space.json("--demo", "ingress", "list")).toMatchObject({ fixture: true, deliveries: [] });
});

it("doctor reports unset variables, and bots and routines that no crew declares", async () => {
  const crew =
    "name: desk\nbots:\n  - name: scout\n    routines: [{ name: report, schedule: 0 9 * * *, prompt: Go. }]\n";
  const space = hooked(
    { "crews/desk.yaml": crew },
    {
      a: HOOKS.ci,
      b: { ...HOOKS.ci, signingSecretEnv: "B_SIGNING_SECRET" },
      c: { ...HOOKS.ci, bot: "Ghost" },
      d: { ...HOOKS.ci, routine: "reprot" },
    },
  );
  const { checks } = await space.json("doctor", "--declared");
  expect(checks.filter(({ name }) => name === "hooks")).toMatchObject([
    { status: "ok" },
    {
      status: "warn",
      detail: 'for "b", B_SIGNING_SECRET is not set',
      fix: expect.stringMatching(/^Set B_SIGNING_SECRET to the sender's secret, or/),
    },
    { status: "warn", detail: 'for "c", no crew declares the bot "Ghost"' },
    { status: "warn", fix: 'Did you mean "report"?' },
  ]);
});

it.each([
  ["ingress", /^server\/(account|board|sync)\//],
  ["board", /^server\/ingress\//],
])("the %s command imports nothing from %s", async (command, banned) => {
  const options = { absWorkingDir: ROOT, bundle: true, write: false, metafile: true, platform: "node", format: "esm" };
  const { metafile } = await build({
    ...options,
    entryPoints: [`server/commands/${command}.ts`],
    packages: "external",
  });
  expect(Object.keys(metafile.inputs).filter((file) => banned.test(file))).toEqual([]);
});
