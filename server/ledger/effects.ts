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

export type Tracked = Effect & { startedAt: number };

export const isSettled = ({ state }: Effect): boolean => state === "done" || state === "failed";

/** Every effect as it last stood, by its id. */
export function effectsIn(rows: Row[]): Map<string, Tracked> {
  const effects = new Map<string, Tracked>();
  for (const row of rows) {
    const effect = row.type === "effect" ? effectRowSchema.safeParse(row).data : undefined;
    if (effect)
      effects.set(effect.effect, {
        ...effect,
        startedAt: effects.get(effect.effect)?.startedAt ?? Date.parse(effect.at),
      });
  }
  return effects;
}

export const unsettledEffects = (rows: Row[]): Tracked[] =>
  [...effectsIn(rows).values()].filter((effect) => !isSettled(effect));
