import type { Shift } from "../model/shift.ts";
import { STATES } from "../model/state.ts";
import { duration } from "../model/time.ts";
import { plural } from "../text/plural.ts";

/**
 * A shift for a status bar: one line of ASCII, with no word that an agent wrote, since bars obey markup. What casts
 * doubt on the counts comes first, where a narrow bar does not cut it off.
 */
export function renderLine({ shift, sources, cards, notes }: Shift): string {
  const doubts = sources.flatMap(({ kind, status, observedAt }) => {
    const age = observedAt === null ? "" : ` ${duration(Date.parse(shift.to) - Date.parse(observedAt))}`;
    return status === "fresh" ? [] : `${kind} ${status}${age}`;
  });
  // That nothing fired earlier says nothing of now.
  const states = cards.map(({ state, asOf }) => (asOf && state === "clear" ? "unknown" : state));
  const counts = STATES.flatMap((state) => {
    const count = states.filter((one) => one === state).length;
    const acked = cards.filter((card) => card.state === state && card.ack).length;
    return count ? `${count} ${state}${acked ? ` (${acked} acked)` : ""}` : [];
  });
  const parts = [
    ...(shift.fixture ? ["fixture"] : []),
    ...doubts,
    ...(counts.length > 0 ? counts : ["unknown: no bots seen"]),
    ...(notes.length > 0 ? [plural(notes.length, "note")] : []),
  ];
  return `${parts.join(", ")}\n`;
}
