import { ForemanError } from "../errors.ts";
import { quote, suggest } from "../files/problems.ts";
import { EFFECT_STATES } from "../ledger/effects.ts";
import { type RowFilter, filterRows } from "../ledger/filter.ts";
import { Ledger } from "../ledger/ledger.ts";
import { CANNOT_PROVE, verify, verifyChain } from "../ledger/verify.ts";
import { nameKey } from "../model/crew.ts";
import { renderListing, renderVerification } from "../terminal/audit.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, monitorOptionsOf, print, workspaceOf } from "./context.ts";
import { limitOf } from "./numbers.ts";

interface AuditFlags extends Flags, Pick<RowFilter, "type" | "state" | "bot"> {
  verify?: boolean;
  head?: string;
  since?: string;
  limit?: string;
}

function notedHeadOf({ head }: AuditFlags): string | undefined {
  if (head === undefined) return undefined;
  const hash = head.trim().toLowerCase();
  if (/^[0-9a-f]{12,64}$/.test(hash)) return hash;
  const fix = "Give a hash that `foreman audit --verify` printed, or its first 12 characters.";
  throw new ForemanError(`--head cannot be ${quote(head)}`, fix);
}

function filterOf(flags: AuditFlags): RowFilter {
  const { type, state, bot } = flags;
  if (state !== undefined && !EFFECT_STATES.some((known) => known === nameKey(state)))
    throw new ForemanError(`--state cannot be ${quote(state)}`, suggest(state, EFFECT_STATES));
  const { now, since } = monitorOptionsOf(flags);
  return { type, state, bot, from: since?.(now ?? Date.now()), to: now };
}

export async function run(flags: AuditFlags): Promise<number> {
  const [noted, filter, limit] = [notedHeadOf(flags), filterOf(flags), limitOf(flags, "rows")];
  const { root, dataDir, simulated } = await workspaceOf(flags);
  if (root === undefined)
    throw new ForemanError("there is no workspace here, so there is no ledger", "Name one with -C.");
  const ledger = new Ledger(dataDir);
  const pen = penOf(terminalOf(process.stdout));
  const about = { version: 1, fixture: simulated !== undefined };

  if (flags.verify || noted !== undefined) {
    const result = plainDeep({ ...about, ...(await verify(ledger, noted)), cannotProve: CANNOT_PROVE });
    print(flags, result, () => renderVerification(result, pen));
    return result.ok ? 0 : 1;
  }

  const chain = await ledger.check();
  const matching = filterRows(chain.rows, filter);
  const listing = plainDeep({
    ...about,
    ...verifyChain(chain, ledger),
    total: chain.rows.length,
    matching: matching.length,
    rows: matching.slice(-limit),
  });
  print(flags, listing, () => renderListing(listing, pen));
  return listing.ok ? 0 : 1;
}
