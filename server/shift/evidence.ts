import { type Scene, nameOf } from "../activity/scene.ts";
import type { Event } from "../model/event.ts";
import { LOCAL_NAMES } from "../model/settings.ts";
import type { Evidence } from "../model/shift.ts";
import { iso } from "../model/time.ts";
import { clip, oneLine, plain } from "../text/plain.ts";
import { maskSecrets } from "../text/secrets.ts";

const MAX_QUOTE = 500;
const MAX_ENTRIES = 6;
/** How much of what leads up to the focus is kept. */
const LEAD = 200;

/** The start of a long message, or the part that holds `focus`. */
function quoteOf(text: string, focus: string | undefined, max: number): string {
  const at = focus && text.length > max ? text.indexOf(focus) : -1;
  const fits = at + (focus?.length ?? 0) < max;
  if (at <= LEAD || fits) return clip(text, max);
  const word = text.indexOf(" ", at - LEAD);
  return `…${clip(text.slice(word >= 0 && word < at ? word : at), max)}`;
}

function speakerOf(scene: Scene, { by, author, thread, run, isLoss }: Event): string {
  if (by === "person") return "you";
  const { local, workflow } = scene.agents.get(thread) ?? {};
  if (workflow) return "foreman";
  if (local) return LOCAL_NAMES[local];
  if (by === "bot" && !isLoss) return nameOf(scene, author);
  return run ? "foreman" : "Grok Bot";
}

export function toEvidence(scene: Scene, event: Event, focus?: string, max = MAX_QUOTE): Evidence {
  return {
    entry: oneLine(plain(event.id), 200),
    at: iso(event.at),
    speaker: speakerOf(scene, event),
    quote: quoteOf(event.text, focus, max),
    path: maskSecrets(event.path),
    line: event.line,
  };
}

/** Of many entries, the first shows where it began and the last few where it stands. */
export function cited(events: Event[]): Event[] {
  const all = [...new Set(events)];
  return all.length > MAX_ENTRIES ? [...all.slice(0, 1), ...all.slice(1 - MAX_ENTRIES)] : all;
}

export const evidenceOf = (scene: Scene, events: Event[], focus?: string): Evidence[] =>
  cited(events).map((event) => toEvidence(scene, event, focus));
