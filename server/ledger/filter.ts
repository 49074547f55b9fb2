import { nameKey } from "../model/crew.ts";
import type { Row } from "./row.ts";

export interface RowFilter {
  type?: string;
  state?: string;
  /** A bot or group, by name or id. */
  bot?: string;
  from?: number;
  to?: number;
}

const is = (wanted: string | undefined, value: unknown) =>
  wanted === undefined || (typeof value === "string" && nameKey(value) === nameKey(wanted));

/** Letter case does not matter. A row whose time cannot be read is hidden by no span of time. */
export function filterRows(rows: Row[], { type, state, bot, from, to }: RowFilter): Row[] {
  const outside = ({ at }: Row) =>
    (from !== undefined && Date.parse(at) < from) || (to !== undefined && Date.parse(at) > to);
  return rows.filter(
    (row) => is(type, row.type) && is(state, row.state) && (is(bot, row.name) || is(bot, row.id)) && !outside(row),
  );
}
