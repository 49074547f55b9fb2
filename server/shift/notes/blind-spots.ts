// What foreman could not see, where no card says so.
import { gapsIn } from "../../activity/coverage.ts";
import { type Scene, hostedIn, nameOf } from "../../activity/scene.ts";
import type { BoardNote } from "../../indicators/indicator.ts";
import type { Agent } from "../../model/observation.ts";
import { duration } from "../../model/time.ts";

function notesOn(scene: Scene, { id, kind, members }: Agent): BoardNote[] {
  const thread = scene.threads.get(id);
  if (!thread) return [];
  const bots = kind === "group" ? members : [id];
  const notes: BoardNote[] = [];
  if (kind === "group" && thread.problem) {
    notes.push({
      indicator: "unread-group",
      summary: `The group ${nameOf(scene, id)} could not be read: ${thread.problem}`,
      bots,
    });
  }
  for (const { from, to, event } of gapsIn(thread)) {
    if (from === null || to < scene.from) continue;
    const summary = `A gap in the transcript of ${nameOf(scene, id)}: entries in the ${duration(to - from)} before this one may have been missed`;
    notes.push({ indicator: "transcript-gap", summary, bots, events: [event] });
  }
  return notes;
}

export function blindSpotNotes(scene: Scene): BoardNote[] {
  if (!scene.roster) return [];
  const empty = "The account lists no bots. An empty reply from the host looks the same";
  return [
    ...(hostedIn(scene).length === 0 ? [{ indicator: "empty-roster", summary: empty } as const] : []),
    ...scene.roster.flatMap((agent) => notesOn(scene, agent)),
  ];
}
