// A handed work to B, who waits on you: answering B frees A, and whoever waits for A.
import { type Call, callsOf, expectsWork, peersOf } from "../../activity/calls.ts";
import { type Bot, type Scene, nameOf } from "../../activity/scene.ts";
import { type Turn, onlyAnnounces, turnsOf } from "../../activity/turns.ts";
import { waitsOf } from "../../activity/waits.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import { type Event, isCard } from "../../model/event.ts";
import { findAsk } from "../../wording/index.ts";
import { firing } from "../checks.ts";

export interface Blockage {
  root: Bot;
  wait: Event[];
  /** The handoff by which each blocked bot depends on the root, nearest first. */
  blocked: Map<string, Event>;
}

/** Handoffs to a bot, made after `since`, that it has not answered with a result. The latest from each sender. */
function undelivered(bot: Bot, since: number): Map<string, Call> {
  const calls = callsOf(bot);
  const turns = turnsOf(bot);
  const waiting = new Set(waitsOf(bot).map(({ event }) => turns.get(event)));
  const delivers = (turn: Turn) =>
    !waiting.has(turn) && !turn.events.some(isCard) && !onlyAnnounces(bot, turn) && !findAsk(turn.last.text);
  const open = new Map<string, Call>();
  for (const event of bot.timeline) {
    const call = (event.at ?? 0) >= since ? calls.get(event) : undefined;
    if (call && event.author && !call.shared && expectsWork(bot, call)) open.set(event.author.id, call);
    const turn = turns.get(event);
    if (open.size === 0 || turn?.last !== event || !delivers(turn)) continue;
    const told = turn.events.flatMap((said) => peersOf(bot, said));
    for (const [sender, { event: handoff }] of open) {
      if (told.includes(sender) || (!handoff.to && handoff.thread === event.thread)) open.delete(sender);
    }
  }
  return open;
}

export function blockagesIn(scene: Scene): Blockage[] {
  const length = scene.now - scene.from;
  return [...scene.bots.values()].flatMap((root) => {
    const waits = firing(root).filter(({ state }) => state === "waiting");
    if (waits.length === 0) return [];
    const since = Math.min(...waits.map((wait) => wait.since ?? scene.now)) - length;
    const blocked = new Map<string, Event>();
    const queue = [root];
    for (const bot of queue) {
      for (const [id, { event }] of undelivered(bot, since)) {
        const sender = scene.bots.get(id);
        if (!sender || sender === root || blocked.has(id)) continue;
        blocked.set(id, event);
        queue.push(sender);
      }
    }
    return blocked.size > 0 ? { root, wait: waits.flatMap(({ events }) => events.slice(0, 1)), blocked } : [];
  });
}

export function rootBlockerNote({ root, wait, blocked }: Blockage): BoardNote {
  const names = [...blocked.keys()].map((id) => nameOf(root.scene, id));
  return {
    indicator: "root-blocker",
    summary: `${root.name} waits on you, and holds up work from ${names.join(", ")}. Answer ${root.name} first`,
    bots: [root.id, ...blocked.keys()],
    events: [...[...blocked.values()].toReversed(), ...wait],
  };
}
