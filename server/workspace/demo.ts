// The workspace behind --demo: a simulated account with one night on it, in the user's cache folder.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { loadAccount, saveAccount } from "../../fixtures/account/state-file.ts";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { DEMO_CREWS } from "../../fixtures/demo/crews.ts";
import { readJson } from "../files/json.ts";
import { withLock } from "../files/lock.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import type { Binding } from "../model/binding.ts";
import { DAY, HOUR, SECOND } from "../model/time.ts";
import { writeBindings } from "./bindings.ts";
import { createWorkspace } from "./create.ts";
import { type Workspace, cacheDir, workspaceAt } from "./workspace.ts";

const nightSchema = z.object({ version: z.literal(1), endsAt: z.number() });
/** The night shows a bot in every state for this long after it ends. */
const KEEPS = HOUR / 2;
const EXAMPLE_CREW = ["foreman-core.yaml", "foreman.md"];

/** Moves the night so that it ends at `endsAt`. The roster stays as the user left it, and so does what they sent and got back. */
function replayNight(root: string, accountFile: string, endsAt: number, endedAt = 0): void {
  const night = demoAccount(endsAt);
  const before = existsSync(accountFile) ? loadAccount(accountFile) : undefined;
  const old = demoAccount(endedAt).threads;
  for (const [id, entries] of Object.entries(before?.threads ?? {})) {
    const scripted = new Set(old[id]?.map((entry) => entry.id));
    const all = [...(night.threads[id] ?? []), ...entries.filter((entry) => !scripted.has(entry.id))];
    night.threads[id] = all.toSorted((a, b) => (a.timestampMs ?? 0) - (b.timestampMs ?? 0));
  }
  saveAccount(accountFile, { ...night, ...before, threads: night.threads });
  rmSync(join(workspaceAt(root).dataDir, "sources"), { recursive: true, force: true });
}

/** The night's crews, already applied; and the example crew, not yet applied, for `sync` to be tried on. */
function createDemo(root: string): void {
  const example = EXAMPLE_CREW.map((name) => [name, new URL(`../crews/${name}`, import.meta.url)] as const)
    .filter(([, url]) => existsSync(url))
    .map(([name, url]) => [name, readFileSync(url, "utf8")] as const);
  const crews = [...Object.entries(DEMO_CREWS), ...example];
  createWorkspace(root, Object.fromEntries(crews.map(([name, text]) => [`crews/${name}`, text])));
  const bindings = demoAccount(0).agents.map(({ isGroup, name, id }): Binding => ({
    kind: isGroup ? "group" : "bot",
    name,
    id,
  }));
  writeBindings(workspaceAt(root).dataDir, bindings);
}

export async function openDemo({ now, reset = false }: { now?: number; reset?: boolean }): Promise<Workspace> {
  const root = join(cacheDir(), "demo");
  const accountFile = join(root, "simulated", "account.json");
  const nightFile = join(root, "simulated", "night.json");
  makePrivateDir(cacheDir());
  await withLock(`${root}.lock`, { waitMs: 10 * SECOND, holder: "another foreman" }, () => {
    if (reset) rmSync(root, { recursive: true, force: true });
    const night = existsSync(nightFile) ? readJson(nightFile, nightSchema, "Run `foreman --demo init`.") : undefined;
    if (!night) createDemo(root);
    const moment = now ?? Date.now();
    if (night && moment < night.endsAt + KEEPS && moment > night.endsAt - (now === undefined ? SECOND : DAY)) return;
    replayNight(root, accountFile, moment, night?.endsAt);
    writePrivateJson(nightFile, { version: 1, endsAt: moment });
  });
  const script = fileURLToPath(new URL("simulated-gbot.js", import.meta.url));
  const simulated = { file: process.execPath, args: [script], env: { FOREMAN_SIMULATED_ACCOUNT: accountFile } };
  return { ...workspaceAt(root), simulated };
}
