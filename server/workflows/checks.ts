// A project's linters and tests, as one command for a fresh checkout.
import * as z from "zod";
import { MIB } from "../files/text.ts";
import { git, namesIn, tryGit } from "../workers/git.ts";

/** The top of a commit: what it holds, and the text of those that are in `READ`. */
type Top = Map<string, string>;

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const READ = ["package.json", "Cargo.toml", "pyproject.toml", "setup.cfg", "tox.ini", ...MAKEFILES];
const REQUIREMENTS = /^(?:(?:dev|test)[-_])?requirements(?:[-_](?:dev|tests?))?\.txt$/;

/** Of each row, the first that the project has. */
const TARGETS = [["lint"], ["typecheck", "type-check", "check-types", "types"], ["test"]];

const MANAGERS = [
  { name: "pnpm", locks: ["pnpm-lock.yaml"], frozen: "pnpm install --frozen-lockfile" },
  { name: "yarn", locks: ["yarn.lock"], frozen: "yarn install --frozen-lockfile" },
  { name: "bun", locks: ["bun.lock", "bun.lockb"], frozen: "bun install --frozen-lockfile" },
  { name: "npm", locks: ["package-lock.json", "npm-shrinkwrap.json"], frozen: "npm ci" },
];
const NEEDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "workspaces"];

const manifestSchema = z.looseObject({
  scripts: z.record(z.string(), z.string().catch("")).catch({}),
  packageManager: z.string().catch(""),
});

const hasAny = (top: Top, ...names: string[]) => names.some((name) => top.has(name));
const targetsWhere = (has: (name: string) => boolean) => TARGETS.flatMap((names) => names.find(has) ?? []);

function node(top: Top): string[] {
  let manifest: z.infer<typeof manifestSchema>;
  try {
    manifest = manifestSchema.parse(JSON.parse(top.get("package.json") ?? "{}"));
  } catch {
    // A manifest that the work has broken must fail its check, and npm says where.
    return ["npm test"];
  }
  const { scripts, packageManager } = manifest;
  const targets = targetsWhere(
    (name) => Boolean(scripts[name]?.trim()) && !/no test specified/.test(scripts[name] ?? ""),
  );
  const manager =
    MANAGERS.find(({ name }) => packageManager.startsWith(`${name}@`)) ??
    MANAGERS.find(({ locks }) => hasAny(top, ...locks));
  const name = manager?.name ?? "npm";
  const install = manager && hasAny(top, ...manager.locks) ? manager.frozen : `${name} install`;
  const needsInstall =
    top.has("pnpm-workspace.yaml") || NEEDS.some((key) => Object.keys(manifest[key] ?? {}).length > 0);
  return [...(needsInstall && targets.length > 0 ? [install] : []), ...targets.map((each) => `${name} run ${each}`)];
}

function cargo(top: Top): string[] {
  const manifest = top.get("Cargo.toml");
  if (manifest === undefined) return [];
  const hasClippy = hasAny(top, "clippy.toml", ".clippy.toml") || /lints\.clippy\b/.test(manifest);
  return [...(hasClippy ? ["cargo clippy --workspace"] : []), "cargo test --workspace"];
}

const go = (top: Top): string[] => (top.has("go.mod") ? ["go vet ./...", "go test ./..."] : []);

function python(top: Top): string[] {
  const project = top.get("pyproject.toml") ?? "";
  const requirements = [...top.keys()].filter((name) => REQUIREMENTS.test(name));
  const settings = [project, ...["setup.cfg", "tox.ini", ...requirements].map((name) => top.get(name))].join("\n");
  const commands = [
    ...(hasAny(top, "ruff.toml", ".ruff.toml") || /^\[tool\.ruff\b/m.test(project) ? ["ruff check"] : []),
    ...(hasAny(top, "pytest.ini", "pytest.toml", "conftest.py") || /\bpytest\b/.test(settings) ? ["pytest"] : []),
  ];
  if (commands.length === 0) return [];
  const toolOf = (command: string) => command.replace(/ .*/, "");
  const optional = /^\[project\.optional-dependencies\]([^]*?)(?=^\[|(?![^]))/m.exec(project)?.[1] ?? "";
  const extras = optional.match(/^(?:dev|tests?|testing)(?=\s*=)/gm) ?? [];
  if (top.has("uv.lock")) {
    const flags = extras.map((extra) => ` --extra ${extra}`).join("");
    return commands.map((command) => `uv run --frozen${flags} --with ${toolOf(command)} python -m ${command}`);
  }
  if (top.has("poetry.lock")) return ["poetry install", ...commands.map((command) => `poetry run ${command}`)];
  const isPackage = top.has("setup.py") || /^\[build-system\]/m.test(project);
  const wanted = [
    ...(isPackage ? [extras.length > 0 ? `-e ".[${extras.join(",")}]"` : "-e ."] : []),
    ...requirements.map((name) => `-r ${name}`),
    ...commands.map(toolOf),
  ];
  const inVenv = [`pip install ${wanted.join(" ")}`, ...commands].map((each) => `.venv/bin/python -m ${each}`);
  return ["python3 -m venv .venv", ...inVenv];
}

function make(top: Top): string[] {
  const text = MAKEFILES.map((name) => top.get(name)).find(Boolean) ?? "";
  const rules = new Set(text.match(/^[\w .-]+(?=::?(?![:=]))/gm)?.flatMap((names) => names.split(" ")));
  const targets = targetsWhere((name) => rules.has(name));
  return [...targets, ...(!rules.has("test") && rules.has("check") ? ["check"] : [])].map((each) => `make ${each}`);
}

const TOOLCHAINS = [node, cargo, go, python];

/** Undefined if the commit shows none. A Makefile counts only by itself, since it mostly calls the others. */
export async function projectChecks(repo: string, commit: string): Promise<string | undefined> {
  const top: Top = new Map();
  for (const name of namesIn(await git(repo, "ls-tree", "-z", "--name-only", "--full-tree", commit))) {
    const isRead = READ.includes(name) || REQUIREMENTS.test(name);
    const { output = "" } = isRead ? await tryGit(repo, ["cat-file", "blob", `${commit}:${name}`], { most: MIB }) : {};
    top.set(name, output.replace(/^\uFEFF/, ""));
  }
  const commands = TOOLCHAINS.flatMap((commandsOf) => commandsOf(top));
  return (commands.length > 0 ? commands : make(top)).join(" && ") || undefined;
}
