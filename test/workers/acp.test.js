// Against agents written by hand, which know nothing of the SDK.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { answerOf, requestOf } from "../../server/workers/acp-requests.ts";
import { startWorker } from "../../server/workers/acp.ts";
import { until } from "../support/bin.js";
import { isRunning } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

/** `methods` is the source of an object's members. What one throws is its JSON-RPC error. */
const agentWith = (methods) => `
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const tell = (update) => send({ method: "session/update", params: { sessionId: "new", update } });
  const say = (text) => tell({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  const END = { stopReason: "end_turn" };
  const never = new Promise(() => {});
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const options = ["allow_always", "reject_always", "allow_once", "reject_once"].map((kind) => ({ kind, name: kind, optionId: kind }));
  const ask = (toolCall) => (send({ id: "ask", method: "session/request_permission", params: { sessionId: "new", toolCall, options } }), held);
  const methods = {
    initialize: () => ({ protocolVersion: 1 }),
    "session/new": () => ({ sessionId: "new" }),
    "session/prompt": () => END,
    "session/cancel": () => release({ stopReason: "cancelled" }),
    ${methods}
  };
  require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
    require("node:fs").appendFileSync("heard", line + "\\n");
    const { id, method, params, result } = JSON.parse(line);
    if (!method) return release(result?.outcome);
    try {
      if (!methods[method]) throw { code: -32601, message: "Method not found" };
      const result = await methods[method](params);
      if (id !== undefined) send({ id, result });
    } catch (error) {
      send({ id, error });
    }
  });`;

function start(methods = "", { launch, limits, ...more } = {}) {
  const cwd = scratch({ "agent.cjs": agentWith(methods) });
  const updates = [];
  const worker = startWorker(
    {
      launch: { agent: "plain", file: process.execPath, args: ["agent.cjs"], env: {}, ...launch },
      cwd,
      env: {},
      processFile: join(cwd, "processes.json"),
      onUpdate: (update) => updates.push(update),
      onRequest: async () => true,
      ...more,
    },
    limits,
  );
  onTestFinished(() => worker.terminate(0));
  const lines = () => (existsSync(join(cwd, "heard")) ? readFileSync(join(cwd, "heard"), "utf8").split("\n") : []);
  const heard = () =>
    lines()
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { worker, updates, heard, said: () => updates.map(({ text }) => text ?? "").join("") };
}

const failed = (reason, retry) => ({ how: "failed", reason: expect.stringMatching(reason), retry });
const onPrompt = (body) => `async "session/prompt"(params) { ${body} },`;

describe("a turn", () => {
  it.each(["plain", "codex", "opencode", "claude", "grok"])(
    "needs only the core of ACP from an agent named %s",
    async (agent) => {
      const { worker, said } = start(onPrompt("say(params.prompt[0].text); say('!'); return END;"), {
        launch: { agent },
      });
      expect(await worker.ready).toEqual({ session: "new", resumed: false });
      expect(await worker.prompt("hello")).toEqual({ how: "ended" });
      expect(said()).toBe("hello!");
    },
  );

  it("has only the environment that it was given", async () => {
    const body = "say([process.env.A, process.env.B, process.env.HOME].join()); return END;";
    const { worker, said } = start(onPrompt(body), { env: { A: "a" }, launch: { env: { B: "b" } } });
    await worker.prompt("go");
    expect(said()).toBe("a,b,");
  });

  it("gives each tool call whole, and passes over noise in silence", async () => {
    const complaints = vi.spyOn(console, "error");
    onTestFinished(() => complaints.mockRestore());
    const { worker, updates } = start(
      onPrompt(`
        console.log('A banner\\n{"level":"info"}');
        tell({ sessionUpdate: "something_new" });
        tell({ sessionUpdate: "agent_thought_chunk", content: { type: "text", text: "Hm" } });
        tell({ sessionUpdate: "tool_call", toolCallId: "t", title: "List", rawInput: { command: "ls" } });
        const printed = (data) => ({ sessionUpdate: "tool_call_update", toolCallId: "t", _meta: { terminal_output_delta: { data } } });
        tell(printed("a"));
        tell({ ...printed("b"), title: null, status: "completed" });
        return END;`),
    );
    await worker.prompt("go");
    const call = { type: "tool", id: "t", title: "List", input: '{"command":"ls"}' };
    expect(updates).toEqual([
      { type: "alive" },
      { ...call, status: "open", output: "" },
      { ...call, status: "open", output: "a" },
      { ...call, status: "done", output: "ab" },
    ]);
    expect(complaints).not.toHaveBeenCalled();
  });

  const codex = (news) => `tell({ sessionUpdate: "session_info_update", _meta: { codex: ${news} } });`;

  it.each([
    ["return { stopReason: 'max_tokens' };", /limit of output/, false],
    ["return { stopReason: 'refusal' };", /refused/, false],
    ["return null;", /unknown reason/, false],
    ["throw { code: -32000, message: 'Who are you?' };", /no login.*Who are you/, false],
    ["throw { code: -32603, message: 'Internal error', data: 'Unauthorized (401)' };", /no login/, false],
    ["throw { code: -32603, message: 'unexpected status 404 Not Found' };", /404/, false],
    ["throw { code: -32603, message: 'API Error: 500' };", /500/, true],
    [
      `${codex("{ threadStatus: { type: 'systemError' } }")} say('High '); say('demand'); return END;`,
      /High demand/,
      true,
    ],
    [
      "console.error('x'.repeat(1e4), 'out of memory'); process.exit(3);",
      /exited with code 3: x+ out of memory$/,
      true,
    ],
    ["process.kill(process.pid, 'SIGKILL');", /ended by SIGKILL/, true],
    ["require('node:fs').closeSync(1); await never;", /closed its output/, true],
    ["process.stdout.write('x'.repeat(2e5)); await never;", /too large/, false],
  ])("fails on: %s", async (body, reason, retry) => {
    const { worker } = start(onPrompt(body), { limits: { messageBytes: 1e5 } });
    expect(await worker.prompt("go")).toEqual(failed(reason, retry));
  });

  it("tells retries from work", async () => {
    const { worker, updates } = start(
      onPrompt(`${codex("{ error: { message: 'Reconnecting' } }")}
        send({ method: "_x.ai/session_notification", params: { update: { sessionUpdate: "retry_state", reason: "500" } } });
        return END;`),
    );
    expect(await worker.prompt("go")).toEqual({ how: "ended" });
    expect(updates).toEqual(["Reconnecting", "500"].map((text) => ({ type: "trouble", text })));
  });
});

describe("the start", () => {
  const MODEL =
    "(currentValue) => ({ configOptions: [{ id: 'm', category: 'model', name: 'M', type: 'select', currentValue, options: [] }] })";
  const withModels = (set) =>
    `"session/new": () => ({ sessionId: "new", ...(${MODEL})("usual") }), "session/set_config_option": ${set},`;
  const withModes = `"session/new": () => ({ sessionId: "new", modes: { currentModeId: "auto", availableModes: [] } }),`;
  const chosen = { launch: { model: "chosen" } };

  it.each([
    ["a program that is gone", "", { launch: { file: "/nonexistent/agent" } }, /could not be started.*ENOENT/, false],
    ["silence", "initialize: () => never,", { limits: { handshakeMs: 200 } }, /opened no session/, true],
    ["another version", "initialize: () => ({ protocolVersion: 2 }),", {}, /version 2/, false],
    [
      "no login",
      "'session/new'() { throw { code: -32000, message: 'No' }; },",
      { launch: { agent: "codex" } },
      /codex login/,
      false,
    ],
    ["no choice of model", "", chosen, /no choice of model/, false],
    [
      "a refused model",
      withModels("() => { throw { code: -32603, message: 'No' }; }"),
      chosen,
      /not take the model "chosen"/,
      false,
    ],
    [
      "a model put in its place",
      withModels(`() => (${MODEL})("usual")`),
      chosen,
      /took "usual" for the model "chosen"/,
      false,
    ],
    ["a refused mode", withModes, { launch: { agent: "claude" } }, /not take the mode "default"/, false],
  ])("fails on %s", async (_, methods, options, reason, retry) => {
    const { worker } = start(methods, options);
    expect(await worker.ready).toEqual(failed(reason, retry));
    expect(await worker.prompt("go")).toEqual(failed(reason, retry));
  });

  it("chooses the model", async () => {
    const { worker, heard } = start(withModels(`({ value }) => (${MODEL})(value)`), chosen);
    expect(await worker.ready).toMatchObject({ session: "new" });
    expect(heard().at(-1).params).toEqual({ sessionId: "new", configId: "m", value: "chosen" });
  });

  const able = (capabilities) => `initialize: () => ({ protocolVersion: 1, agentCapabilities: ${capabilities} }),`;

  it.each([
    ["resumes", `${able("{ sessionCapabilities: { resume: {} } }")} "session/resume": () => ({}),`, "old"],
    ["loads", `${able("{ loadSession: true }")} "session/load": () => (say("history"), null),`, "old"],
    ["has lost the session", `${able("{ loadSession: true }")}`, "new"],
    ["can do neither", "", "new"],
  ])("with an agent that %s", async (_, methods, session) => {
    const { worker, updates } = start(methods, { session: "old" });
    expect(await worker.ready).toEqual({ session, resumed: session === "old" });
    await worker.prompt("go");
    expect(updates).toEqual([]);
  });
});

describe("a request", () => {
  const ASKS = onPrompt(`
    tell({ sessionUpdate: "tool_call", toolCallId: "t", title: "Test", kind: "execute", rawInput: { command: "npm test" } });
    const { optionId = "none" } = await ask({ toolCallId: "t" });
    say(optionId);
    return END;`);

  it.each([
    [async () => true, "allow_once"],
    [async () => false, "reject_once"],
    [() => Promise.reject(new Error("broken")), "reject_once"],
  ])("is answered for this once", async (answer, option) => {
    const onRequest = vi.fn(answer);
    const { worker, said } = start(ASKS, { onRequest });
    await worker.prompt("go");
    expect(onRequest.mock.calls[0][0]).toEqual({ kind: "execute", title: "Test", paths: [], command: "npm test" });
    expect(said()).toBe(option);
  });

  it("is withdrawn when the worker is terminated", async () => {
    const onRequest = vi.fn(() => new Promise(() => {}));
    const { worker, heard } = start(ASKS, { onRequest });
    const turn = worker.prompt("go");
    const withdrawn = await until(() => onRequest.mock.calls[0]?.[1]);
    await worker.terminate(30_000);
    expect([await turn, withdrawn.aborted]).toEqual([{ how: "cancelled" }, true]);
    expect(heard().find(({ id }) => id === "ask").result).toEqual({ outcome: { outcome: "cancelled" } });
  });

  it.each([
    ["opencode", "cancelled"],
    ["plain", "ended"],
  ])("that is denied, with nothing after it, leaves the turn of %s %s", async (agent, how) => {
    const body = "await ask({ toolCallId: 't' }); return END;";
    const { worker } = start(onPrompt(body), { launch: { agent }, onRequest: async () => false });
    expect(await worker.prompt("go")).toEqual({ how });
  });

  it("never gets leave for always", () => {
    const options = ["allow_always", "reject_always"].map((kind) => ({ kind, optionId: kind }));
    expect(answerOf(options, true).outcome.optionId).toBe("reject_always");
    expect(answerOf(options.slice(0, 1), true).outcome).toEqual({ outcome: "cancelled" });
  });

  it.each([
    [
      { kind: "move", locations: [{ path: "a" }], content: [{ type: "diff", path: "b" }] },
      { kind: "edit", paths: ["a", "b"] },
    ],
    [
      { kind: "edit", rawInput: { file_path: "a", content: "text", files: [{ movePath: "b" }] } },
      { paths: ["a", "b"] },
    ],
    [
      { kind: "search", rawInput: { target_directory: "a", paths: ["b"] } },
      { kind: "read", paths: ["a", "b"] },
    ],
    [
      { kind: "execute", rawInput: { command: ["ls", "-l"], workdir: "a" } },
      { command: ["ls", "-l"], cwd: "a" },
    ],
    [{ kind: "execute", rawInput: { command: "npm", args: ["run", "deploy"] } }, { command: ["npm", "run", "deploy"] }],
    [{ kind: "execute", rawInput: { command: 5 } }, { command: undefined }],
    [
      { kind: "fetch", rawInput: "text" },
      { kind: "other", paths: [] },
    ],
  ])("is read from %j", (call, request) => {
    expect(requestOf(call)).toMatchObject(request);
  });
});

describe("a steer", () => {
  const WAITS = onPrompt("say('.'); return held;");
  const advertising = (outcome) => `${WAITS}
    initialize: () => ({ protocolVersion: 1, _meta: { steering: { supported: true } } }),
    "_session/steering": ({ prompt }) => (say(prompt[0].text), ${outcome}),`;

  it.each([
    ["plain", advertising("{ outcome: 'injected' }"), true, ".left"],
    ["plain", advertising("{ outcome: 'promptRequired' }"), false, ".left"],
    ["plain", WAITS, false, "."],
    ["grok", `${WAITS} "_x.ai/interject": ({ text }) => (say(text), {}),`, true, ".left"],
    ["grok", WAITS, false, "."],
    ["opencode", onPrompt("say(params.prompt[0].text); return held;"), true, ".left"],
  ])("reaches %s in its own way, if at all (%#)", async (agent, methods, taken, words) => {
    const { worker, said } = start(methods, { launch: { agent } });
    await worker.ready;
    expect(await worker.steer("too soon")).toBe(false);
    void worker.prompt(".");
    await until(said);
    expect(await worker.steer("left")).toBe(taken);
    await expect.poll(said).toBe(words);
  });
});

describe("terminate", () => {
  it("ends an agent that heeds nothing, and its tool", async () => {
    const { worker, said } = start(
      `"session/cancel"() {}, ${onPrompt(`
      process.on("SIGTERM", () => {});
      say(process.pid + " " + require("node:child_process").spawn("/bin/sleep", ["60"], { detached: true }).pid);
      await never;`)}`,
    );
    const turn = worker.prompt("go");
    const pids = (await until(said)).split(" ");
    await Promise.all([worker.terminate(50), worker.terminate(50)]);
    expect(await turn).toEqual({ how: "cancelled" });
    expect(pids.map(isRunning)).toEqual([false, false]);
  });

  it("is safe before the agent has said a word", async () => {
    const { worker } = start("initialize: () => never,");
    await worker.terminate(0);
    expect(await worker.prompt("go")).toEqual({ how: "cancelled" });
  });
});
