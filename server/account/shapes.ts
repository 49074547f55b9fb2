// What gbot prints, which is also what a capture folder holds.
import * as z from "zod";
import type { Agent } from "../model/observation.ts";
import { agentId } from "./ids.ts";

// A field that has changed its type costs that field, not the roster.
const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);

/** gbot takes a leading dash for a flag and a blank for any untitled bot, and no argument can hold a NUL. */
export const isFitId = (id: string): boolean => id.trim() !== "" && !id.startsWith("-") && !id.includes("\0");

export const rowSchema = z.object({
  id: z.string().min(1).transform(agentId),
  name: text,
  title: text,
  description: text,
  avatarShape: text,
  avatarColor: text,
  notifyOnAgentUpdates: flag,
  hiddenFromSidebar: flag,
  kind: z.enum(["bot", "group"]).optional().catch(undefined),
  members: z.array(z.string()).nullish(),
});

export type Row = z.infer<typeof rowSchema>;

export const listSchema = z.array(rowSchema);

/** PowerShell's ConvertTo-Json turns what lies this deep into text. A thread of nothing else is unread, and not empty. */
export const entriesSchema = z
  .array(z.unknown())
  .refine((all) => all.length === 0 || all.some((each) => typeof each === "object" && each), "no entry is an object");

/** An empty or HTML reply from the host comes through as a transcript with no `entries`, which this refuses. */
export const threadSchema = z.object({
  transcript: z.object({ entries: entriesSchema, nextBeforeSeq: z.unknown().optional() }),
});

export const toTail = ({ transcript }: z.infer<typeof threadSchema>): { entries: unknown[]; truncated: boolean } => ({
  entries: transcript.entries,
  truncated: (transcript.nextBeforeSeq ?? null) !== null,
});

/** gbot leaves empty text out, so missing text is empty; a missing flag is unknown. */
export function toAgent(row: Row, listedAs: Agent["kind"]): Agent {
  return {
    id: row.id,
    name: row.name ?? "",
    kind: row.kind ?? listedAs,
    members: row.members?.map(agentId) ?? [],
    profile: {
      instructions: row.description ?? "",
      title: row.title ?? "",
      avatarShape: row.avatarShape ?? "",
      avatarColor: row.avatarColor ?? "",
      notify: row.notifyOnAgentUpdates,
      hidden: row.hiddenFromSidebar,
    },
  };
}

export function toRow({ id, name, kind, members, profile }: Agent): Row {
  return {
    id,
    name,
    title: profile.title || undefined,
    description: profile.instructions || undefined,
    avatarShape: profile.avatarShape || undefined,
    avatarColor: profile.avatarColor || undefined,
    notifyOnAgentUpdates: profile.notify,
    hiddenFromSidebar: profile.hidden,
    kind,
    members: kind === "group" ? members : undefined,
  };
}

export function toRoster(bots: Row[], groups: Row[]): Agent[] {
  const agents = [...bots.map((row) => toAgent(row, "bot")), ...groups.map((row) => toAgent(row, "group"))];
  return [...new Map(agents.map((agent) => [agent.id, agent])).values()];
}
