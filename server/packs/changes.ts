// Changes to a workspace's files that are made together or not at all.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { writeWhole } from "../files/whole.ts";
import { crewFilesIn, instructionFilesOf } from "../lint/lint.ts";
import { hashAt, isOwn, type Pack } from "./store.ts";
import { foldPath, type Tree } from "./tree.ts";

/** What keeps `file` from being reached: a link or a file in a folder's place, or a name that differs only in case. */
export function obstacleTo(root: string, file: string): string | undefined {
  let folder = "crews";
  for (const step of file.split("/").slice(1)) {
    if (!existsSync(join(root, folder))) return undefined;
    const twin = readdirSync(join(root, folder)).find(
      (name) => name.normalize() !== step.normalize() && foldPath(name) === foldPath(step),
    );
    if (twin) return `${folder}/${twin}`;
    folder += `/${step}`;
    if (folder !== file && lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() === false)
      return folder;
  }
  return undefined;
}

/** Sorts the deployed files that `next` does not have. One stays if it was edited, or if a crew that stays names it. */
export function leftovers(root: string, pack: Pack, next: Tree): { deleted: string[]; kept: string[] } {
  const present = Object.keys({ ...pack.deployed?.files, ...pack.begun }).filter(
    (file) => !next.has(file) && hashAt(root, file),
  );
  const unchanged = present.filter((file) => isOwn(root, pack, file) && !obstacleTo(root, file));
  const staying = crewFilesIn(root).filter((file) => !unchanged.includes(file) && !next.has(file));
  const needed = instructionFilesOf(root, staying);
  const deleted = unchanged.filter((file) => !needed.includes(file));
  return { deleted, kept: present.filter((file) => !deleted.includes(file)) };
}

function put(root: string, file: string, content: Buffer | undefined): void {
  if (content) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    return writeWhole(join(root, file), content);
  }
  rmSync(join(root, file), { force: true });
  for (let folder = posix.dirname(file); folder !== "crews"; folder = posix.dirname(folder)) {
    if (existsSync(join(root, folder)) && readdirSync(join(root, folder)).length === 0) rmdirSync(join(root, folder));
  }
}

/** Writes and deletes, then runs `record`. If anything fails, the files are put back as they were. */
export async function change(
  root: string,
  writes: Tree,
  deletes: string[],
  record: () => Promise<void>,
): Promise<void> {
  const undo: [string, Buffer | undefined][] = [];
  try {
    for (const file of [...deletes, ...writes.keys()]) {
      const before = existsSync(join(root, file)) ? readFileSync(join(root, file)) : undefined;
      put(root, file, writes.get(file));
      undo.unshift([file, before]);
    }
    await record();
  } catch (error) {
    for (const [file, before] of undo) put(root, file, before);
    throw error;
  }
}
