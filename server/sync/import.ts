// Declares what is on the account and in no crew, so that the plan is empty afterwards.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { refuse } from "../errors.ts";
import { writeWhole } from "../files/whole.ts";
import type { Binding } from "../model/binding.ts";
import { type Crew, nameKey } from "../model/crew.ts";
import { bind } from "../workspace/bindings.ts";
import { choose } from "./import-choice.ts";
import { draftCrew, unused } from "./import-draft.ts";
import { readAccount } from "./review.ts";
import { type Session, withSyncLock } from "../workspace/session.ts";
import { soundCrews } from "../workspace/site.ts";

export interface Imported {
  fixture: boolean;
  /** Relative to the workspace. */
  files: string[];
  adoptions: Binding[];
  /** What was left out, and why. */
  skipped: string[];
}

/** A name that no crew has, and no file or folder beside them, whatever its letter case. */
function freeCrewName(root: string, crews: Crew[]): string {
  const folder = join(root, "crews");
  const entries = existsSync(folder) ? readdirSync(folder).map((entry) => parse(entry).name) : [];
  const taken = new Set([...entries, ...crews.map(({ name }) => name)].map(nameKey));
  return unused("imported", (name) => taken.has(name));
}

/** Writes new files, then runs `finish`. If anything fails, all that it made is taken away again. */
async function createAll(root: string, files: Map<string, string>, finish: () => Promise<void>): Promise<void> {
  const made: string[] = [];
  try {
    for (const [file, text] of files) {
      const path = join(root, file);
      const folder = mkdirSync(dirname(path), { recursive: true });
      if (folder) made.push(folder);
      writeWhole(path, text);
      made.push(path);
    }
    await finish();
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

export function importAccount(session: Session): Promise<Imported> {
  const { workspace, config, ledger } = session;
  const { root, dataDir, simulated } = workspace;
  const fixture = simulated !== undefined;
  return withSyncLock(workspace, async () => {
    const { crews } = soundCrews(root, config);
    const { roster, bindings } = await readAccount(session, crews, { rebind: false });
    if (roster.length === 0)
      throw refuse("the account lists nothing to import", [], "Check that gbot is signed in to the right account.");
    const choice = choose(crews, roster, bindings);
    const adoptions = [...choice.bots, ...choice.groups].map(({ name, agent: { kind, id } }) => ({ kind, name, id }));
    if (adoptions.length === 0) return { fixture, files: [], adoptions, skipped: choice.skipped };

    const { files, skipped } = draftCrew(freeCrewName(root, crews), choice);
    // Binding comes last: a crash must never leave a bot bound but not declared, which --prune would delete.
    await createAll(root, files, async () => {
      soundCrews(root, config);
      await ledger.append(...adoptions.map((adoption) => ({ type: "adopted", ...adoption })));
      bind(dataDir, ...adoptions);
    });
    return { fixture, files: [...files.keys()].toSorted(), adoptions, skipped: [...choice.skipped, ...skipped] };
  });
}
