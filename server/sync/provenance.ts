// Where each declaration stands in git, and which pack it came from.
import pLimit from "p-limit";
import type { Declaration } from "../model/binding.ts";
import type { Crew } from "../model/crew.ts";
import { editedFiles, listPacks } from "../packs/store.ts";
import { gitStateOf, lastCommitOf } from "../workspace/git.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Provenance } from "./inspect.ts";

const instructionsOf = (declared: Declaration) => ("members" in declared ? undefined : declared.instructionsFile);
const filesOf = (declared: Declaration) => [declared.position.file, instructionsOf(declared) ?? []].flat();

function packsIn(root: string | undefined): (declared: Declaration) => Provenance["pack"] {
  const packs = root === undefined ? [] : listPacks(root).map((pack) => ({ ...pack, edited: editedFiles(root, pack) }));
  return (declared) => {
    const pack = packs.find(({ deployed }) => deployed?.files[declared.position.file]);
    if (!pack?.deployed) return null;
    return {
      name: pack.name,
      pin: pack.deployed.pin,
      edited: filesOf(declared).some((file) => pack.edited.includes(file)),
    };
  };
}

export async function provenanceIn(
  workspace: Workspace,
  crews: Crew[],
): Promise<(declared: Declaration) => Provenance> {
  const git = await gitStateOf(workspace, crews);
  const { root } = workspace;
  const sets = new Map(
    crews.flatMap(({ bots, groups }) => [...bots, ...groups].map(filesOf)).map((files) => [files.join("\n"), files]),
  );
  const lookUp = async ([key, files]: [string, string[]]) =>
    [key, git.commit && root ? await lastCommitOf(root, files) : null] as const;
  const commits = new Map(await pLimit(8).map(sets, lookUp));
  const packOf = packsIn(root);
  return (declared) => ({
    file: declared.position.file,
    line: declared.position.line,
    instructionsFile: instructionsOf(declared),
    commit: commits.get(filesOf(declared).join("\n")) ?? null,
    uncommitted: git.repository && !git.error ? filesOf(declared).some((file) => git.uncommitted.includes(file)) : null,
    pack: packOf(declared),
  });
}
