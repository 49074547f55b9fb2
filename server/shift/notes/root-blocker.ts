// A handed work to B, who waits on you: answering B frees A, and whoever waits for A.
import { type Call, callsOf, expectsWork, isHandoff, peersOf } from "../../activity/calls.ts";
import { type Bot, type Scene, namesOf } from "../../activity/scene.ts";
import { type Turn, onlyAcknowledges, onlyAnnounces, turnsOf } from "../../activity/turns.ts";
import { waitsOf } from "../../activity/waits.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import { once } from "../../model/collections.ts";
import { type Event, isCard } from "../../model/event.ts";
import { findAsk } from "../../wording/index.ts";
import { firing } from "../checks.ts";

export interface Blockage {
  root: Bot;
  wait: Event[];
  /** The handoff by which each blocked bot depends on the root, nearest first. */
  blocked: Map<string, Event>;
}

/**
 * Handoffs to a bot, made after `since`, that it has not answered with a result. The latest from each sender.
 * A bot that itself only `dependsOn` another passes the hold-up on just while it has turned to nothing else.
 */
function undelivered(bot: Bot, since: number, dependsOn: string | undefined): Map<string, Call> {
  const calls = callsOf(bot);
  const turns = turnsOf(bot);
  const waiting = new Set(waitsOf(bot).map(({ event }) => turns.get(event)));
  const delivers = (turn: Turn) =>
    !waiting.has(turn) &&
    !turn.events.some(isCard) &&
    !onlyAnnounces(bot, turn) &&
    !onlyAcknowledges(bot, turn) &&
    !findAsk(turn.last.text);
  const open = new Map<string, Call>();
  for (const event of bot.timeline) {
    const call = (event.at ?? 0) >= since ? calls.get(event) : undefined;
    if (call && event.author && isHandoff(call) && !call.shared && expectsWork(bot, call))
      open.set(event.author.id, call);
    const turn = turns.get(event);
    if (open.size === 0 || turn?.last !== event) continue;
    const told = turn.events.flatMap((said) => peersOf(bot, said));
    // What was handed over in a group is delivered by a post there.
    const members = bot.scene.agents.get(event.thread)?.members ?? [];
    const closed =
      dependsOn !== undefined && !told.includes(dependsOn)
        ? [...open.keys()]
        : [
            ...told.filter((id) => open.has(id)),
            ...members.filter((id) => open.get(id)?.event.thread === event.thread),
          ];
    if (closed.length > 0 && delivers(turn)) for (const sender of closed) open.delete(sender);
  }
  return open;
}

/** Each blocked bot is put down to one root: of those that it depends on, the one that has waited longest. */
export const blockagesIn = once((scene: Scene): Blockage[] => {
  const waiting = [...scene.bots.values()]
    // No bot hands work to a local session.
    .filter(({ agent }) => !agent.local)
    .flatMap((root) => {
      const waits = firing(root).filter(({ state }) => state === "waiting");
      const since = waits.reduce((first, wait) => Math.min(first, wait.since ?? first), scene.now);
      return waits.length > 0 ? { root, since, wait: waits.flatMap(({ events }) => events.slice(0, 1)) } : [];
    })
    .toSorted((a, b) => a.since - b.since);
  const roots = new Set(waiting.map(({ root }) => root));
  const placed = new Set<Bot>();
  return waiting.flatMap(({ root, since, wait }) => {
    const blocked = new Map<string, Event>();
    const queue: { bot: Bot; dependsOn?: string }[] = [{ bot: root }];
    for (const { bot, dependsOn } of queue) {
      for (const [id, { event }] of undelivered(bot, since - (scene.now - scene.from), dependsOn)) {
        const sender = scene.bots.get(id);
        if (!sender || sender === root || placed.has(sender)) continue;
        placed.add(sender);
        blocked.set(id, event);
        // One that waits on a person itself is the root for those behind it.
        if (!roots.has(sender)) queue.push({ bot: sender, dependsOn: bot.id });
      }
    }
    return blocked.size > 0 ? { root, wait, blocked } : [];
  });
});

export function rootBlockerNote({ root, wait, blocked }: Blockage): BoardNote {
  const names = namesOf(root.scene, [...blocked.keys()]);
  return {
    indicator: "root-blocker",
    summary: `${root.name} waits on you, and holds up work from ${names}. Answer ${root.name} first`,
    bots: [root.id, ...blocked.keys()],
    events: [...[...blocked.values()].toReversed(), ...wait],
  };
}
