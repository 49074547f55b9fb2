import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MEMORY_FILES, featureName, projectChecks, readMemory } from "../../server/workflows/project.ts";
import { put, scratch } from "../support/scratch.js";

function repository(files) {
  const dir = scratch({ "README.md": "", ...files });
  const env = { PATH: process.env.PATH, HOME: scratch() };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: dir, env });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Start");
  return { dir, env };
}

const app = (more) => ({ "package.json": { scripts: { test: "vitest" }, devDependencies: { vitest: "*" }, ...more } });

// oxfmt-ignore
it.each([
  [{}, undefined],
  [app({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }), undefined],
  [app({ devDependencies: {}, scripts: { test: "a", typecheck: "b", types: "c", lint: "d" } }), "npm run lint && npm run typecheck && npm run test"],
  [app(), "npm install && npm run test"],
  [{ ...app(), "package-lock.json": "", Makefile: "test:\n" }, "npm ci && npm run test"],
  [{ ...app(), "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile && pnpm run test"],
  [{ ...app(), "bun.lock": "" }, "bun install --frozen-lockfile && bun run test"],
  [{ ...app(), "yarn.lock": "" }, "yarn install --frozen-lockfile && yarn run test"],
  [app({ packageManager: "yarn@4.0.0" }), "yarn install && yarn run test"],
  [{ "package.json": '\uFEFF{"scripts":{"lint":"a"}}' }, "npm run lint"],
  [{ "package.json": "{" }, "npm test"],
  [{ "Cargo.toml": "[lints.clippy]", "go.mod": "" }, "cargo clippy --workspace && cargo test --workspace && go vet ./... && go test ./..."],
  [{ "pyproject.toml": "[project]" }, undefined],
  [{ "pyproject.toml": '[project.optional-dependencies]\r\ndev = ["pytest"]\r\n[other]\r\ntest = 1', "uv.lock": "" }, "uv run --frozen --extra dev --with pytest python -m pytest"],
  [{ "pyproject.toml": "[tool.ruff.lint]", "poetry.lock": "" }, "poetry install && poetry run ruff check"],
  [{ "requirements.txt": "pytest" }, "python3 -m venv .venv && .venv/bin/python -m pip install -r requirements.txt pytest && .venv/bin/python -m pytest"],
  [{ Makefile: "test := 1\nall lint: a\n\ttest: b\ncheck:\n" }, "make lint && make check"],
])("checks %j with %s", async (files, command) => {
  expect(await projectChecks(repository(files).dir, "HEAD")).toBe(command);
});

it("reads the commit and not the checkout, and gives a command that fails with the tests", async () => {
  const { dir, env } = repository({ "package.json": { scripts: { lint: "exit 0", test: "exit 3" } } });
  put(join(dir, "go.mod"), "");
  const command = await projectChecks(dir, "HEAD");
  expect(command).toBe("npm run lint && npm run test");
  expect(() => execSync(command, { cwd: dir, env, stdio: "ignore" })).toThrow(expect.objectContaining({ status: 3 }));
});

it.each([
  ["I want to add user authentication to the API", "user-authentication-api"],
  ["Fix UI of OAuth2 login", "fix-ui-oauth2-login"],
  ["Export every monthly report as plain text", "export-every-monthly"],
  ["Café résumé ../$(ls)", "cafe-resume"],
  ["Добавь новый отчёт", "добавь-новый-отчёт"],
  ["添加".repeat(99), "添加".repeat(8)],
  ["add it", "add-it"],
  ["🎉 !", "feature"],
])("names the request %s", async (request, name) => {
  expect(await featureName(repository({}).dir, "HEAD", request, [])).toBe(`001-${name}`);
});

it("numbers a feature after the folders and the names that are taken", async () => {
  const { dir } = repository({ "specs/007-a/x": "", "specs/20260101-120000-b/x": "", "specs/900-notes.md": "" });
  expect(await featureName(dir, "HEAD", "search", ["002-c"])).toBe("008-search");
  expect(await featureName(dir, "HEAD", "search", ["999-c", "w-1"])).toBe("1000-search");
});

it("reads the constitution and the tech stack, and takes an unfilled template for none", () => {
  const { constitution, techStack } = MEMORY_FILES;
  expect(readMemory(scratch())).toEqual({});
  expect(readMemory(scratch({ [constitution]: "\uFEFFTest\r\nfirst\r\n", [techStack]: "Go" }))).toEqual({
    constitution: "Test\nfirst",
    techStack: "Go",
  });
  expect(readMemory(scratch({ [constitution]: "# Ours\n### [PRINCIPLE_1_NAME]\n", [techStack]: "\n" }))).toEqual({});
  expect(() => readMemory(scratch({ [techStack]: "a".repeat(65_537) }))).toThrow("64 KiB");
});

it("follows a link only within the repository", () => {
  const linked = (target) => {
    const dir = scratch({ "docs/constitution.md": "Ours" });
    mkdirSync(join(dir, ".specify"));
    symlinkSync(target, join(dir, ".specify/memory"));
    return dir;
  };
  expect(readMemory(linked("../docs")).constitution).toBe("Ours");
  expect(() => readMemory(linked(scratch({ "constitution.md": "Theirs" })))).toThrow("no file of the repository");
});
