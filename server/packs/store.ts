// data/packs/NAME holds a pack's record, pack.json, and under crews/ its files as they were pinned.
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { codeOf, ForemanError } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { withLock } from "../files/lock.ts";
import { sha256 } from "../files/names.ts";
import { makePrivateDir, prepareDataDir, writePrivateJson } from "../files/private.ts";
import { quote, suggest } from "../files/problems.ts";
import { isDraft } from "../files/whole.ts";
import { SECOND } from "../model/time.ts";
import { pinOf, readFolder, refusal, type Tree, writeTree } from "./tree.ts";

const RECORD = "pack.json";
const NAME = /^[\p{L}\p{N}](?:[\p{L}\p{N}_.-]{0,62}[\p{L}\p{N}_])?$/u;

const inCrews = z.string().refine((path) => /^crews\/[^\\]+$/.test(path) && !path.includes("/."));
const recordSchema = z.object({
  version: z.literal(1),
  source: z.string(),
  pin: z.string(),
  addedAt: z.string(),
  /** The last deploy, which may be of an earlier version, with the hash of each file that it owns. */
  deployed: z.object({ pin: z.string(), at: z.string(), files: z.record(inCrews, z.string()) }).nullable(),
  /** The files that a deploy set out to write, until one ends. After a crash, those that landed are still the pack's. */
  begun: z.record(inCrews, z.string()).optional(),
});

export type Pack = z.infer<typeof recordSchema> & { name: string };

export const stateOf = ({ pin, deployed }: Pack) => (deployed?.pin === pin ? "TRUSTED" : "ENABLED");

/** From the workspace. */
export const folderOf = (name: string): string => `data/packs/${name}`;

/** Names are kept in lower case, so that they mean the same on any file system. */
export function packName(text: string): string {
  const name = text.normalize("NFC").toLowerCase();
  if (NAME.test(name)) return name;
  throw refusal(
    `${quote(text)} cannot be a pack's name`,
    "Give --name up to 64 letters and digits, with . _ or - between them.",
  );
}

export function findPack(root: string, name: string): Pack | undefined {
  const path = join(root, folderOf(name), RECORD);
  if (!existsSync(path)) return undefined;
  return { ...readJson(path, recordSchema, `Delete ${folderOf(name)}, and add the pack again.`), name };
}

export function listPacks(root: string): Pack[] {
  const dir = join(root, folderOf(""));
  return (existsSync(dir) ? readdirSync(dir).sort() : []).flatMap((name) => findPack(root, name) ?? []);
}

export function requirePack(root: string, text: string): Pack {
  const name = text.normalize("NFC").toLowerCase();
  const pack = NAME.test(name) ? findPack(root, name) : undefined;
  if (pack) return pack;
  const names = listPacks(root).map((each) => each.name);
  throw refusal(`there is no pack ${quote(text)}`, suggest(text, names, "See `foreman pack list`."));
}

export function savePack(root: string, { name, ...record }: Pack): void {
  writePrivateJson(join(root, folderOf(name), RECORD), record);
}

/** The record stays, as it knows which files in crews/ are the pack's. */
export function saveFiles(root: string, name: string, files: Tree): void {
  const dir = join(root, folderOf(name));
  makePrivateDir(dir);
  for (const entry of readdirSync(dir)) if (entry !== RECORD) rmSync(join(dir, entry), { recursive: true });
  writeTree(dir, files);
}

/** The pack's files, if they are still the ones that were pinned. */
export function pinnedFiles(root: string, { name, pin }: Pack): Tree | undefined {
  try {
    const tree = readFolder(join(root, folderOf(name)));
    for (const path of tree.keys())
      if (path === RECORD || (path.startsWith(RECORD) && isDraft(path))) tree.delete(path);
    return pinOf(tree) === pin ? tree : undefined;
  } catch (error) {
    if (error instanceof ForemanError) return undefined;
    throw error;
  }
}

/**
 * The hash of a workspace's file; undefined when nothing is there, and "other" for a link or a folder. Git may have
 * changed its line ends, which is no edit: a `known` hash that fits it with other ones is given in place of its own.
 */
export function hashAt(root: string, file: string, ...known: (string | undefined)[]): string | undefined {
  try {
    if (!lstatSync(join(root, file)).isFile()) return "other";
    const bytes = readFileSync(join(root, file), "latin1");
    const forms = [bytes, bytes.replaceAll("\r\n", "\n"), bytes.replace(/\r?\n/g, "\r\n")];
    const hashes = forms.map((form) => sha256(Buffer.from(form, "latin1")));
    return hashes.find((hash) => known.includes(hash)) ?? hashes[0];
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Whether `file` holds what the pack put there. */
export function isOwn(root: string, { deployed, begun }: Pack, file: string): boolean {
  const own = [deployed?.files[file], begun?.[file]];
  return own.includes(hashAt(root, file, ...own) ?? "none");
}

/** The deployed files that have been changed or deleted since. */
export const editedFiles = (root: string, { deployed }: Pack): string[] =>
  Object.entries(deployed?.files ?? {}).flatMap(([file, hash]) => (hashAt(root, file, hash) === hash ? [] : file));

export function withPacks<T>(root: string, work: () => Promise<T>): Promise<T> {
  prepareDataDir(join(root, "data"));
  return withLock(join(root, "data", "packs.lock"), { waitMs: 30 * SECOND, holder: "another foreman pack" }, work);
}
