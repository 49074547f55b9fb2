// data/grants.json, the one file in data/ that git shares.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { stripComments } from "jsonc-parser";
import { ForemanError } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { prepareDataDir, writePrivateJson } from "../files/private.ts";
import { readWritten } from "../files/problems.ts";
import { MIB } from "../files/text.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Entry } from "../ledger/row.ts";
import { SECOND } from "../model/time.ts";
import type { Grant } from "./grant.ts";
import { GRANTS_FILE, parseGrants } from "./parse.ts";

const LOCK = { waitMs: 30 * SECOND, holder: "another foreman" };
const NONE = '{ "version": 1, "grants": [] }';

/** The grants as they are to be, and the ledger's rows for that. */
export interface Change {
  grants: Grant[];
  entries: Entry[];
}

const pathOf = (dataDir: string): string => join(dataDir, "grants.json");

/** A link that leads nowhere is an error, and not the absence of grants. */
const textOf = (dataDir: string): string =>
  lstatSync(pathOf(dataDir), { throwIfNoEntry: false }) ? readWritten(pathOf(dataDir)) : NONE;

/** Every grant, expired ones too. A file with any problem gives an error and no grant. */
export const readGrants = (dataDir: string): Grant[] => parseGrants(textOf(dataDir));

/** The rows are written first, so foreman changes no grant without a record. */
export function changeGrants<T extends Change>(
  dataDir: string,
  change: (grants: Grant[]) => T,
): Promise<T & { warnings: string[] }> {
  prepareDataDir(dataDir);
  return withLock(join(dataDir, "grants.lock"), LOCK, async () => {
    const before = textOf(dataDir);
    const changed = change(parseGrants(before));
    const file = { version: 1, grants: changed.grants };
    if (Buffer.byteLength(JSON.stringify(file, null, 2)) >= MIB)
      throw new ForemanError(`${GRANTS_FILE} would be over the limit of 1 MiB`, "Take out grants that have expired.");
    await new Ledger(dataDir).append(...changed.entries);
    writePrivateJson(pathOf(dataDir), file);
    const lost = `The comments in ${GRANTS_FILE} were not kept. A grant's "note" is.`;
    return { ...changed, warnings: stripComments(before) === before ? [] : [lost] };
  });
}
