import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadCrews } from "../../server/crews/load.ts";
import { gitStateOf } from "../../server/workspace/git.ts";
import { put, scratch } from "../support/scratch.js";
import { repository } from "./repository.js";

const FILES = {
  "ops é/crews/a.yaml": { bots: [{ name: "Ada", instructions_file: "../texts/[a] ü.md" }] },
  "ops é/crews/b.yaml": { bots: [] },
  "ops é/texts/[a] ü.md": "Count.",
};

function behindLink(at, git, path, target) {
  renameSync(at(path), at(target));
  symlinkSync(at(target), at(path));
  git.commit();
}

// oxfmt-ignore
test.for([
  ["other files", (at) => ["notes.md", "crews/.#a.yaml", "../crews/c.yaml"].map((file) => put(at(file), "x")), []],
  ["an edit", (at) => put(at("crews/b.yaml"), "bots: []"), ["crews/b.yaml"]],
  ["a staged edit", (at, git) => git("add", put(at("crews/b.yaml"), "bots: []")), ["crews/b.yaml"]],
  ["a deleted crew", (at) => rmSync(at("crews/b.yaml")), ["crews/b.yaml"]],
  ["an untracked crew", (at) => put(at("crews/C.YML"), "bots: []"), ["crews/C.YML"]],
  ["an ignored crew", (at) => [put(at(".gitignore"), "c.yaml"), put(at("crews/c.yaml"), "bots: []")], ["crews/c.yaml"]],
  ["edited instructions", (at) => put(at("texts/[a] ü.md"), "Pack."), ["texts/[a] ü.md"]],
  ["an edit that git is told to overlook", (at, git) => git("update-index", "--assume-unchanged", put(at("crews/b.yaml"), "bots: []")), ["crews/b.yaml"]],
  ["a committed link", (at, git) => behindLink(at, git, "crews", "real"), []],
  ["an edit behind a link", (at, git) => [behindLink(at, git, "crews/b.yaml", "../b.yaml"), put(at("../b.yaml"), "bots: []")], ["../b.yaml"]],
])("in a workspace below the repository's top, git tells of %s", async ([, change, uncommitted]) => {
  const top = scratch(FILES);
  const root = join(top, "ops é");
  const git = repository(top);
  git.commit();
  change((path) => join(root, path), git);
  const state = await gitStateOf({ root }, loadCrews(root, "UTC").crews);
  expect(state).toEqual({ repository: true, commit: git("rev-parse", "HEAD"), uncommitted });
});
