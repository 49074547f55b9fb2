// Drops old entries from memory, and takes that back unless the board shows exactly what it showed before.
import type { Event } from "../model/event.ts";
import type { BoardView } from "../model/night.ts";
import { boardViews } from "../shift/board-view.ts";
import { type Inputs, sceneOf } from "../shift/judge.ts";
import type { Monitor } from "./monitor.ts";
import { keyOf, neededIn } from "./needed.ts";

/** What one bot keeps of a group can leave another with half a conversation, so it may take a few. */
const ATTEMPTS = 4;

const wholeView = (inputs: Inputs): BoardView =>
  boardViews(inputs)({ night: true, bots: inputs.observation.roster?.map(({ id }) => id) });

/** All that a view says of one bot. */
const partOf = ({ cards, incidents, notes, details, night }: BoardView, id: string): string =>
  JSON.stringify([
    cards.find((card) => card.id === id),
    incidents.filter(({ bot }) => bot === id),
    notes.filter(({ bots }) => bots.includes(id)),
    details?.find(({ bot }) => bot === id),
    night?.handoffs.filter(({ to }) => to === id),
  ]);

/** `inputs` are the monitor's, as of now. A bot whose part would change keeps all that it has. */
export function trim(monitor: Monitor, inputs: Inputs): void {
  const scene = sceneOf(inputs);
  const { horizon, keys } = neededIn(scene);
  const isSpent = (event: Event) => (event.at ?? horizon) < horizon && !keys.has(keyOf(event));
  if (![...scene.threads.values()].some(({ events }) => events.some(isSpent))) return;

  const before = wholeView(inputs);
  // Whom a waiting bot holds up is traced from a shift before it began to wait.
  let spared = before.cards.filter(({ state }) => state === "waiting");
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    for (const { id } of spared) for (const event of scene.bots.get(id)?.timeline ?? []) keys.add(keyOf(event));
    const undo = monitor.sources.flatMap((source) => source.forget(isSpent));
    const after = wholeView({ ...inputs, observation: monitor.inputs().observation });
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    for (const step of undo) step();
    spared = before.cards.filter(({ id }) => partOf(before, id) !== partOf(after, id));
    if (spared.length === 0) return;
  }
}
