import { cardNamed } from "../alerts/card-named.ts";
import { ForemanError, refuse } from "../errors.ts";
import { quote } from "../files/problems.ts";
import { ackEntry } from "../folds/acks.ts";
import { Ledger } from "../ledger/ledger.ts";
import { STATE_WORDS } from "../model/state.ts";
import { iso } from "../model/time.ts";
import { openMonitor } from "../monitor/monitor.ts";
import { judge } from "../shift/judge.ts";
import { renderAck } from "../terminal/alerts.ts";
import { parseDuration } from "../text/moment.ts";
import { nothingToShow } from "../sources/nothing.ts";
import { type Flags, monitorOptionsOf, print, requireWorkspace } from "./context.ts";

function lengthOf(text: string): number {
  const length = parseDuration(text);
  if (!length) throw new ForemanError(`--for cannot be ${quote(text)}`, "Give a length such as 30m, 2h or 1d.");
  return length;
}

export async function run(flags: Flags & { for?: string }, bot: string): Promise<number> {
  if (flags.now !== undefined) throw new ForemanError("an ack is of the present", "Leave out --now.");
  const length = flags.for === undefined ? undefined : lengthOf(flags.for);
  const workspace = await requireWorkspace(flags);
  const monitor = await openMonitor(workspace, monitorOptionsOf({ ...flags, local: true }));
  await monitor.refresh();
  const { cards, sources, shift } = judge(monitor.inputs());
  if (cards.length === 0) throw nothingToShow(sources);
  const card = cardNamed(cards, bot, "`foreman report` lists them.");
  const { id, name, state, headline } = card;
  if (card.detections.length === 0) throw refuse(`${quote(name)} has no finding to silence: ${STATE_WORDS[state]}`);
  const until = length === undefined ? null : iso(Date.now() + length);
  await new Ledger(workspace.dataDir).append(ackEntry(card, until));
  print(flags, { fixture: shift.fixture, id, name, state, headline, until }, (ack) => renderAck(ack, shift));
  return 0;
}
