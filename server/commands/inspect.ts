import pLimit from "p-limit";
import type { Declaration } from "../model/binding.ts";
import type { Crew } from "../model/crew.ts";
import { type Provenance, inspect } from "../sync/inspect.ts";
import { renderInspection } from "../terminal/inspect.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { gitStateOf, lastCommitOf } from "../workspace/git.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { basisOf } from "./basis.ts";
import { type Flags, print } from "./context.ts";
import { monitorOf } from "./look.ts";

const instructionsOf = (declared: Declaration) => ("members" in declared ? undefined : declared.instructionsFile);
const filesOf = (declared: Declaration) => [declared.position.file, instructionsOf(declared) ?? []].flat();

async function provenanceIn(workspace: Workspace, crews: Crew[]): Promise<(declared: Declaration) => Provenance> {
  const git = await gitStateOf(workspace, crews);
  const { root } = workspace;
  const sets = new Map(
    crews.flatMap(({ bots, groups }) => [...bots, ...groups].map(filesOf)).map((files) => [files.join("\n"), files]),
  );
  const lookUp = async ([key, files]: [string, string[]]) =>
    [key, git.commit && root ? await lastCommitOf(root, files) : null] as const;
  const commits = new Map(await pLimit(8).map(sets, lookUp));
  return (declared) => ({
    file: declared.position.file,
    line: declared.position.line,
    instructionsFile: instructionsOf(declared),
    commit: commits.get(filesOf(declared).join("\n")) ?? null,
    uncommitted: git.repository && !git.error ? filesOf(declared).some((file) => git.uncommitted.includes(file)) : null,
  });
}

export async function run(flags: Flags): Promise<number> {
  const monitor = await monitorOf(flags);
  await monitor.refresh();
  const inputs = monitor.inputs();
  const { observation, declared, config, bindings = [] } = inputs;
  const provenanceOf = await provenanceIn(monitor.workspace, declared.crews);
  const inspection = inspect({
    crews: declared.crews,
    roster: observation.roster,
    bindings,
    accountCap: config.accountCap,
    provenanceOf,
  });
  print(flags, plainDeep({ version: 1, ...basisOf(inputs), ...inspection }), (result) =>
    renderInspection(result, penOf(terminalOf(process.stdout))),
  );
  return 0;
}
