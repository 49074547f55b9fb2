// An effect is something done to the world. Its row comes first, so a crash can never leave one unrecorded.
import * as z from "zod";
import type { Entry, Row } from "./row.ts";

/** `uncertain`: it may or may not have happened. That is settled by looking, never by doing it again. */
export const EFFECT_STATES = ["executing", "uncertain", "done", "failed"] as const;

const effectRowSchema = z.object({
  type: z.literal("effect"),
  at: z.string(),
  effect: z.string(),
  state: z.enum(EFFECT_STATES),
  action: z.string(),
  kind: z.string(),
  name: z.string(),
  /** The blob that says exactly what was sent. */
  blob: z.string(),
  /** The account's id for its target, once that is known. */
  id: z.string().optional(),
  reason: z.string().optional(),
});

export type Effect = Omit<z.infer<typeof effectRowSchema>, "type" | "at">;

/** Each row says all that is known of the effect, so that it reads by itself. */
export function effectEntry({ effect, state, action, kind, name, blob, id, reason }: Effect): Entry {
  return { type: "effect", effect, state, action, kind, name, id, reason, blob };
}

/** The effects whose outcome is not known, each with the time that it began. */
export function unsettledEffects(rows: Row[]): (Effect & { startedAt: number })[] {
  const open = new Map<string, Effect & { startedAt: number }>();
  for (const row of rows) {
    const effect = row.type === "effect" ? effectRowSchema.safeParse(row).data : undefined;
    if (!effect) continue;
    const startedAt = open.get(effect.effect)?.startedAt ?? Date.parse(effect.at);
    if (effect.state === "done" || effect.state === "failed") open.delete(effect.effect);
    else open.set(effect.effect, { ...effect, startedAt });
  }
  return [...open.values()];
}
