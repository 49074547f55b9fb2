// The small repository that local members work on under --demo.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DEMO_PROJECT } from "../../fixtures/demo/project.ts";
import { withLock } from "../files/lock.ts";
import { MINUTE } from "../model/time.ts";
import { git, identityIn } from "./git.ts";

export function demoProject(root: string): Promise<string> {
  const repo = join(root, "project");
  return withLock(`${repo}.lock`, { waitMs: MINUTE, holder: "another foreman" }, async () => {
    if (existsSync(repo)) return repo;
    const draft = `${repo}.draft`;
    rmSync(draft, { recursive: true, force: true });
    for (const [name, text] of Object.entries(DEMO_PROJECT)) {
      mkdirSync(dirname(join(draft, name)), { recursive: true });
      writeFileSync(join(draft, name), text);
    }
    await git(draft, "init", "--quiet", "--initial-branch=main");
    await git(draft, "add", "--all");
    await git(draft, ...(await identityIn(draft)), "commit", "--quiet", "-m", "Start the demo project");
    renameSync(draft, repo);
    return repo;
  });
}
