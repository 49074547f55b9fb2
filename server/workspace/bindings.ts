// data/bindings.json: the account's id for each declared name that foreman created or adopted.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { prepareDataDir, writePrivateJson } from "../files/private.ts";
import { type Binding, withBindings } from "../model/binding.ts";

const ids = z.custom<Record<string, string>>(
  (value) =>
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((id) => typeof id === "string"),
  "expected names with their ids",
);
const fileSchema = z.object({ version: z.literal(1), bots: ids, groups: ids });

const pathOf = (dataDir: string) => join(dataDir, "bindings.json");

export function readBindings(dataDir: string): Binding[] {
  if (!existsSync(pathOf(dataDir))) return [];
  const file = readJson(pathOf(dataDir), fileSchema, "Restore it, or bind by name afresh: foreman sync apply --rebind");
  return (["bot", "group"] as const).flatMap((kind) =>
    Object.entries(file[`${kind}s`]).map(([name, id]) => ({ kind, name, id })),
  );
}

/** For --rebind, which is also the way out of a file that cannot be read. */
export function salvageBindings(dataDir: string): Binding[] {
  try {
    return readBindings(dataDir);
  } catch (error) {
    if (error instanceof ForemanError) return [];
    throw error;
  }
}

export function writeBindings(dataDir: string, bindings: Binding[]): void {
  const of = (kind: Binding["kind"]) =>
    Object.fromEntries(bindings.filter((b) => b.kind === kind).map(({ name, id }) => [name, id]));
  prepareDataDir(dataDir);
  writePrivateJson(pathOf(dataDir), { version: 1, bots: of("bot"), groups: of("group") });
}

export function bind(dataDir: string, ...added: Binding[]): void {
  writeBindings(dataDir, withBindings(readBindings(dataDir), added));
}

export function unbind(dataDir: string, id: string): void {
  writeBindings(
    dataDir,
    readBindings(dataDir).filter((binding) => binding.id !== id),
  );
}
