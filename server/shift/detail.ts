// A bot's evidence within the conversation around it.
import { type Bot, type Scene, nameOf } from "../activity/scene.ts";
import { groupBy } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { Detail, Passage } from "../model/night.ts";
import { ranked } from "./card.ts";
import { cited, toEvidence } from "./evidence.ts";

const BEFORE = 2;
const AFTER = 2;
const LATEST = 6;
const MAX_CITED = 3000;

function passageOf(scene: Scene, events: Event[], evidence: Event[], focus?: string): Passage {
  const thread = events[0]?.thread;
  const name = nameOf(scene, thread);
  return {
    chat: scene.agents.get(thread ?? "")?.kind === "group" ? `the group ${name}` : `the chat of ${name}`,
    lines: events.map((event) => {
      const line = toEvidence(scene, event, focus, evidence.includes(event) ? MAX_CITED : undefined);
      const speaker = event.to ? `${line.speaker} → ${nameOf(scene, event.to)}` : line.speaker;
      return { ...line, speaker, cited: evidence.includes(event), byPerson: event.by === "person" };
    }),
  };
}

/** An entry that foreman cannot read, or the mere end of a turn, has no words to show. */
const legible = (scene: Scene, thread: string) =>
  scene.threads.get(thread)?.events.filter(({ kind, text }) => kind !== "unknown" && (kind !== "end" || text !== "")) ??
  [];

/** Around the entries that are cited. Any other of the finding's entries that falls within them is marked too. */
function passagesAround(scene: Scene, evidence: Event[], focus: string | undefined): Passage[] {
  return [...groupBy(cited(evidence), ({ thread }) => thread)].flatMap(([thread, own]) => {
    const events = legible(scene, thread);
    const spans: { start: number; end: number }[] = [];
    for (const index of own
      .map((event) => events.lastIndexOf(event))
      .filter((at) => at >= 0)
      .toSorted((a, b) => a - b)) {
      const last = spans.at(-1);
      if (last && index - BEFORE <= last.end) last.end = index + AFTER + 1;
      else spans.push({ start: Math.max(0, index - BEFORE), end: index + AFTER + 1 });
    }
    return spans.map(({ start, end }) => passageOf(scene, events.slice(start, end), evidence, focus));
  });
}

export function detailOf(bot: Bot): Detail {
  const { scene } = bot;
  const latest = legible(scene, bot.id).slice(-LATEST);
  return {
    bot: bot.id,
    detections: ranked(bot).map(({ events, focus }) => passagesAround(scene, events, focus)),
    latest: latest.length > 0 ? [passageOf(scene, latest, [])] : [],
  };
}
