import { ForemanError } from "../errors.ts";
import { quote, suggest } from "../files/problems.ts";
import { STATUSES } from "../ingress/delivery.ts";
import { listDeliveries } from "../ingress/list.ts";
import { nameKey } from "../model/crew.ts";
import { renderDeliveries } from "../terminal/ingress.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { type Flags, monitorOptionsOf, print, requireWorkspace } from "./context.ts";
import { limitOf } from "./numbers.ts";

type ListFlags = Flags & Partial<Record<"hook" | "status" | "bot" | "since" | "limit", string>> & { bodies?: boolean };

export async function run(flags: ListFlags): Promise<number> {
  const { hook, status, bot, bodies } = flags;
  if (status !== undefined && !STATUSES.some((known) => known === nameKey(status))) {
    throw new ForemanError(`--status cannot be ${quote(status)}`, suggest(status, STATUSES));
  }
  const { now, since } = monitorOptionsOf(flags);
  const span = { from: since?.(now ?? Date.now()), to: now, limit: limitOf(flags, "deliveries") };
  const { dataDir, simulated } = await requireWorkspace(flags);
  const found = listDeliveries(dataDir, { hook, status, bot, bodies, ...span });
  const listing = { version: 1, fixture: simulated !== undefined, ...found };
  print(flags, listing, () => renderDeliveries(listing, penOf(terminalOf(process.stdout))));
  return listing.problems.length > 0 ? 1 : 0;
}
