import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeRequest, isAllowed } from "../../server/workers/permissions.ts";
import { put, scratch } from "../support/scratch.js";

const ALLOW = ["npm test", "git diff *", "tail -n 5", 'echo "a b"', "CI=1 make > log", "make a && make b"];
const LINKS = {
  alias: "tree",
  "tree/out": "../other",
  "tree/in": "src",
  "tree/down": "src/deep",
  "tree/src/up": "..",
  "tree/dangling": "../other/new",
  "tree/dangling-in": "src/new",
  "tree/loop": "loop",
  "tree/git": ".git",
  "tree/settings": ".claude",
  "tree/.codex": "conf",
  "tree/src/.grok": "deep",
};

function place() {
  const root = scratch({ "tree/src/deep/a": "", "tree/.git": "", "tree/conf/a": "", "other/a": "", "tree2/a": "" });
  for (const [link, target] of Object.entries(LINKS)) symlinkSync(target, join(root, link));
  symlinkSync(join(root, "other"), join(root, "tree/far"));
  const at = (path) => path?.replace("ROOT", root);
  return ({ paths = [], cwd, command, ...request }, { tree = "ROOT/tree", ...rules } = {}) =>
    isAllowed(
      {
        title: "npm test",
        paths: paths.map(at),
        cwd: at(cwd),
        command: command?.map ? command : at(command),
        ...request,
      },
      { tree: at(tree), allow: ALLOW, mayEdit: true, ...rules },
    );
}

describe("a path", () => {
  const verdicts = (path, rules) => {
    const asks = place();
    return ["read", "edit"].map((kind) => asks({ kind, paths: ["src/a", path] }, rules));
  };

  // oxfmt-ignore
  test.each([
    "a", "./new/folder/a", "ROOT/tree/src/a", "ROOT/alias/a", "src/../a", "../tree/a", "in/deep/a", "dangling-in", "..a",
    ".gitignore", ".github/a", "claude/a", "opencode.json.md", "src/$id.tsx", "a b/é",
  ])("%j may be read and edited", (path) => {
    expect(verdicts(path)).toEqual([true, true]);
    expect(verdicts(path, { tree: "ROOT/alias" })).toEqual([true, true]);
    expect(verdicts(path, { mayEdit: false })).toEqual([true, false]);
  });

  // oxfmt-ignore
  test.each([
    ".", ".claude/settings.json", ".Claude/a", ".claude./a", "src/.opencode/a", "opencode.json", "opencode.jsonc",
    ".mcp.json", ".grok", "settings/settings.json", ".codex/config.toml", "conf/config.toml", "src/.grok/config.toml",
    "ROOT/alias/src/.grok/config.toml",
  ])("%j may only be read", (path) => expect(verdicts(path)).toEqual([true, false]));

  // oxfmt-ignore
  test.each([
    "..", "../other/a", "ROOT/tree2/a", "ROOT", "out/a", "out/new/a", "far/a", "dangling", "loop/a", "out/../a",
    "down/../../a", "new/../out/a", "src/up/../a", ".git", ".GIT/config", "src/.git/hooks/a", "git", "~/a", "$HOME/a",
    "file:///a", "", "a\0b",
  ])("%j needs a person", (path) => expect(verdicts(path)).toEqual([false, false]));

  test.each([
    [{ kind: "read" }, true],
    [{ kind: "read", cwd: "ROOT/other" }, false],
    [{ kind: "read", cwd: "ROOT/tree/src", paths: ["../a"] }, true],
    [{ kind: "read", command: "git diff" }, true],
    [{ kind: "read", command: "cat ../other/a" }, false],
    [{ kind: "edit" }, false],
    [{ kind: "other", paths: ["a"], command: "npm test" }, false],
    [{ kind: "execute" }, false],
    [{ kind: "execute", command: "npm test", cwd: "ROOT/alias/src" }, true],
    [{ kind: "execute", command: "npm test", cwd: "out" }, false],
    [{ kind: "execute", command: "npm test", paths: ["ROOT/other/a"] }, false],
  ])("%j: %s", (request, allowed) => expect(place()(request)).toBe(allowed));
});

describe("a command", () => {
  const mayRun = (command, rules) => place()({ kind: "execute", command }, rules);

  // oxfmt-ignore
  test.for([
    "npm test", " npm \t 'te'\"st\"\n", "git diff", "git diff --stat=80 a/b.ts é", "git diff 'a; $(b) *' \"c | \\\"d\" ''",
    "git diff a\\ b", "echo 'a b'", "npm test 2>&1 | tail -n 5", "npm test&&git diff;npm test", "cd src && npm test",
    "cd ROOT/tree && cd in && npm test", "bash -lc 'npm test'", "/bin/zsh -c \"cd src && git diff 'a b'\"",
    "sh -c 'sh -c \"npm test\"'", "CI=1 make > log", "bash -c 'CI=1 make > log'", "make a && make b",
    ["npm", "test"], ["git", "diff", "$(a); *"], ["/usr/bin/bash", "-lc", "npm test | tail -n 5"],
  ].map((command) => ({ command })))("$command runs unasked", ({ command }) => expect(mayRun(command)).toBe(true));

  // oxfmt-ignore
  test.for([
    "", " ", "npm", "npm tests", "npm test x", "npm test ''", "NPM test", "./npm test", "'npm test'", "git difftool",
    "echo a b", "make a", "npm test && x", "x; npm test", "npm test | x", "npm test || npm test", "npm test &",
    "npm test |& tail -n 5", "npm test;; npm test", "git diff\nx", "git diff\rx", "git diff \\\nx", "npm\u00a0test",
    "npm test\u00a0", "git diff `x`", 'git diff "`x`"', "git diff $(x)", 'git diff "$X"', "git diff $'a'", "git diff <(x)",
    "git diff > a", "git diff < a", "git diff 2>&1a", "git diff a2>&1", "git diff '2'>&1", "git diff *", "git diff a?",
    "git diff [a]", "git diff {a,b}", "git diff ~", "git diff =x", "git diff # a", "git diff 'a", "git diff 'a\\' b '",
    "(npm test)", "A=1 npm test", "CI=1 make > log; x", "cd && npm test", "cd - && npm test", "cd .. && npm test",
    "cd out && npm test", "cd src; cd ..; npm test", "cd ROOT/other; npm test", "cd .git", "cd '~'", "cd src x",
    "bash -c x", "./bash -c 'npm test'", "ROOT/tree/bin/sh -c 'npm test'", "bash -c 'npm test' x", "bash -ic 'npm test'",
    "bash 'npm test'", `git diff ${"a".repeat(20_000)}`,
    [], ["npm test"], ["npm", "test", "&&", "npm", "test"], ["sh", "-c", "npm test; x"], ["sh", "-c"],
  ].map((command) => ({ command })))("$command needs a person", ({ command }) => expect(mayRun(command)).toBe(false));

  test.each([
    [[], "npm test", false],
    [["*"], "any thing", true],
    [["*"], "any > thing", false],
    [["git diff '*'"], "git diff a", false],
    [["npm run test*"], "npm run tests", false],
    [["npm * build"], "npm run build", false],
    [["a && b *"], "a && b c", false],
  ])("with %j, %j: %s", (allow, command, allowed) => expect(mayRun(command, { allow })).toBe(allowed));

  // Each stub only writes down how it was called, and they are all that PATH holds.
  test.for(["/bin/sh", "/bin/bash"].filter(existsSync))("that is allowed has %s run only what is listed", (shell) => {
    const root = scratch({ "tree/sub/a": "" });
    const [tree, bin, calls] = ["tree", "bin", "calls"].map((name) => join(root, name));
    for (const name of ["open", "exact", "other"])
      chmodSync(put(join(bin, name), `#!/bin/sh\nprintf '%s\\n' "$(pwd -P)" ${name} "$@" > '${calls}'/$$\n`), 0o755);
    symlinkSync(shell, join(bin, "sh"));
    symlinkSync("..", join(tree, "out"));
    const rules = { tree, allow: ["open a *", "exact 'a b'"], mayEdit: false };

    const joined = (part, maxLength, by) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(by));
    // oxfmt-ignore
    const mark = fc.constantFrom(
      " ", " ", "a", "other", " other ", "'", '"', "\\", ";", "&&", "|", "&", "\n", "#", "`other`", "$(other)", "$HOME",
      "*", "~", ">made", "2>&1", "\\'", '\\"', "\\\\", "=", "cd ", "..", "(", ")",
    );
    const noise = joined(mark, 3, "");
    const piece = fc.oneof(
      noise,
      noise.map((text) => `'${text}'`),
      noise.map((text) => `"${text}"`),
    );
    const part = fc.oneof(
      { weight: 3, arbitrary: joined(piece, 2, "").map((text) => `open a ${text}`) },
      fc.constantFrom("exact 'a b'", "exact a\\ b", "exact a b", "open b", "other", "cd sub", "cd out", "cd .."),
    );
    const line = fc.constantFrom(" && ", ";", "|").chain((joint) => joined(part, 3, joint));
    const lines = fc.oneof(
      line,
      line.map((text) => `sh -c '${text.replaceAll("'", "'\\''")}'`),
    );

    const sample = [...new Set(fc.sample(lines, { seed: 7, numRuns: 1500 }))];
    const allowed = sample.filter((command) => isAllowed({ kind: "execute", title: "", paths: [], command }, rules));
    expect(allowed.length).toBeGreaterThan(100);
    for (const command of allowed) {
      mkdirSync(calls);
      const { stderr } = spawnSync(shell, ["-c", command], {
        cwd: tree,
        env: { PATH: bin, HOME: "EXPANDED" },
        stdio: ["ignore", "pipe", "pipe"],
      });
      const ran = readdirSync(calls).map((name) => readFileSync(join(calls, name), "utf8").replace(root, ""));
      expect(
        ran.filter((call) => !/^\/tree(?:\/sub)?\n(?:open\na\n|exact\na b\n$)/.test(call)),
        command,
      ).toEqual([]);
      expect(ran.join(""), command).not.toMatch(/EXPANDED|\nout\n/);
      expect(String(stderr), command).not.toMatch(/not found|syntax error/i);
      expect(ran.length > 0 || command.includes("cd "), command).toBe(true);
      rmSync(calls, { recursive: true });
    }
    expect(readdirSync(tree).sort()).toEqual(["out", "sub"]);
  });
});

describe("describeRequest", () => {
  const described = (request) => describeRequest({ kind: "execute", title: "Run the tests", paths: [], ...request });

  test.each([
    [{ command: "rm a", cwd: "/a b" }, "run `rm a` in '/a b'"],
    [{ command: ["sh", "-c", "it's", ""] }, "run `sh -c 'it'\\''s' ''`"],
    [{ command: "a\nb\r\u001b[2K\u202ec\u00a0" }, "run `a\\nb\\r\\u{1b}[2K\\u{202e}c\\u{a0}`"],
    [{ kind: "edit", paths: ["a", "b, c"] }, "edit a, 'b, c'"],
    [{ kind: "read", command: "cat a", paths: ["b"] }, "run `cat a` and read b"],
    [{ kind: "other", paths: ["a"] }, "touch a, in its words: Run the tests"],
    [{}, "run something unnamed, in its words: Run the tests"],
    [{ command: `${"a ".repeat(5000)}b` }, `run \`${"a ".repeat(5000)}b\``],
  ])("case %#", (request, text) => expect(described(request)).toBe(text));

  test("warns when the mask covers what a shell acts on", () => {
    expect(described({ command: "A_TOKEN=abc123|b" })).toMatch(/=\[masked\].* holds \|, so it may run more/);
    expect(described({ command: "A_TOKEN=abc123 a | b" })).toMatch(/a \| b.*is masked\)$/);
  });

  test("masks a secret, and says that it has", () => {
    const secret = ["ghp", "Zq8rT2vX5mK9pL3nB7cW1yH4jD6fG0sAe2Ru"].join("_");
    for (const command of [`login ${secret}; rm a`, `login\n${secret}; rm a`]) {
      expect(described({ command })).toMatch(/login.*; rm a.*is masked/);
      expect(described({ command })).not.toContain(secret);
    }
  });
});
