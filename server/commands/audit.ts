import { ForemanError } from "../errors.ts";
import type { Row } from "../ledger/chain.ts";
import { Ledger } from "../ledger/ledger.ts";
import { type Verification, verify } from "../ledger/verify.ts";
import { nameKey } from "../model/crew.ts";
import { type Pen, blocks, fixtureBanner, penOf, prose } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { table } from "../terminal/table.ts";
import { oneLine, plainDeep } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Flags, monitorOptionsOf, print, workspaceOf } from "./context.ts";

interface AuditFlags extends Flags {
  verify?: boolean;
  head?: string;
  type?: string;
  state?: string;
  bot?: string;
  since?: string;
  limit?: string;
}

const SHOWN_AS_TEXT = 100;
/** Bookkeeping, which --json has. */
const UNSHOWN = new Set(["version", "seq", "at", "type", "prev", "hash", "blob", "effect", "plan"]);
const BARE = new Set(["state", "action", "kind", "name", "reason"]);

function filtered(rows: Row[], flags: AuditFlags): Row[] {
  const { now, since } = monitorOptionsOf(flags);
  const from = since?.(now ?? Date.now()) ?? -Infinity;
  const is = (wanted: string | undefined, ...values: unknown[]) =>
    wanted === undefined || values.some((value) => typeof value === "string" && nameKey(value) === nameKey(wanted));
  return rows.filter((row) => {
    const at = Date.parse(row.at);
    return (
      is(flags.type, row.type) &&
      is(flags.state, row.state) &&
      is(flags.bot, row.name, row.id) &&
      at >= from &&
      at <= (now ?? Infinity)
    );
  });
}

function limitOf({ limit, json }: AuditFlags): number {
  if (limit === undefined) return json ? Infinity : SHOWN_AS_TEXT;
  if (/^[1-9]\d*$/.test(limit)) return Number(limit);
  throw new ForemanError(`--limit cannot be "${limit}"`, "Give a number of rows, 1 or more.");
}

function detailOf(row: Row): string {
  const shown = Object.entries(row).filter(([key, value]) => !UNSHOWN.has(key) && value !== null);
  return oneLine(
    shown
      .map(([key, value]) =>
        BARE.has(key)
          ? `${key === "reason" ? "· " : ""}${String(value)}`
          : `${key}=${JSON.stringify(value).replaceAll('"', "")}`,
      )
      .join(" "),
    600,
  );
}

function verdictLines({ status, rows, head, row, reason }: Verification, pen: Pen): string[] {
  const { style } = pen;
  if (status === "broken") return prose(style.error(`BROKEN${row ? ` at row ${row}` : ""}: ${reason}.`), pen);
  return [
    `The chain holds: ${plural(rows, "row")}.`,
    ...(status === "torn" ? prose(style.warn(`Row ${row} is incomplete: ${reason}.`), pen) : []),
    ...(head ? [`Head: ${head}`] : []),
  ];
}

export async function run(flags: AuditFlags): Promise<number> {
  const head = flags.head?.trim().toLowerCase();
  if (head !== undefined && !/^[0-9a-f]{12,64}$/.test(head)) {
    throw new ForemanError(
      `--head cannot be "${flags.head}"`,
      "Give a hash that `foreman audit --verify` printed, or its first 12 characters.",
    );
  }
  const workspace = await workspaceOf(flags);
  if (workspace.root === undefined)
    throw new ForemanError("there is no workspace here, so there is no ledger", "Name one with -C.");
  const chain = await new Ledger(workspace.dataDir).check();
  const verification = verify(chain, head);
  const pen = penOf(terminalOf(process.stdout));
  const fixture = workspace.simulated !== undefined;

  if (flags.verify || head !== undefined) {
    const limits = prose(pen.style.dim(`What this cannot prove: ${verification.cannotProve}`), pen);
    print(flags, { ...verification, fixture }, () =>
      blocks(fixtureBanner(fixture, pen), verdictLines(verification, pen), limits),
    );
    return verification.ok ? 0 : 1;
  }

  const matching = filtered(chain.rows, flags);
  const rows = plainDeep(matching.slice(-limitOf(flags)));
  const count = `${rows.length} of ${plural(chain.rows.length, "row")}${rows.length < matching.length ? `; --limit shows more of the ${matching.length} that match` : ""}.`;
  print(flags, { rows, matching: matching.length, status: verification.status, fixture }, () =>
    blocks(
      fixtureBanner(fixture, pen),
      rows.length > 0
        ? [
            table(
              rows.map((row) => [String(row.seq), pen.style.dim(`${row.at.slice(0, 19)}Z`), row.type, detailOf(row)]),
              pen.columns,
            ),
          ]
        : [],
      verification.ok ? [pen.style.dim(count)] : verdictLines(verification, pen),
    ),
  );
  return verification.ok ? 0 : 1;
}
