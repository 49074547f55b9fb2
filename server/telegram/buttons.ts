// A button says what it does, and to which gate. Pure.
import * as z from "zod";
import type { WorkflowView } from "../workflows/view.ts";
import type { Button } from "./line.ts";

const verbSchema = z.enum(["approve", "reject", "answer", "retry", "resume", "cancel"]);
const dataSchema = z.tuple([z.literal("1"), verbSchema, z.string(), z.string()]);

export interface Wish {
  verb: z.infer<typeof verbSchema>;
  id: string;
  /** A gate's id; for `resume`, the number of the row at which the workflow was interrupted. */
  at: string;
}

/** Telegram takes 64 bytes. It begins with the format's version, since a button outlives an upgrade. */
export const button = (text: string, { verb, id, at }: Wish): Button => ({
  text,
  callback_data: [1, verb, id, at].join(" "),
});

export function wishIn(data: string): Wish | undefined {
  const parts = dataSchema.safeParse(data.split(" ")).data;
  return parts && { verb: parts[1], id: parts[2], at: parts[3] };
}

export function buttonsOf(id: string, gate: NonNullable<WorkflowView["gate"]>): Button[] {
  const does = (text: string, verb: Wish["verb"]) => button(text, { verb, id, at: gate.id });
  if (gate.kind === "consent") return [does("Approve", "approve")];
  if (gate.kind !== "approval") return [does("Retry", "retry"), does("Retry with a note", "answer")];
  const answer = gate.questions.length > 0 ? [does("Answer", "answer")] : [];
  return [...answer, does("Approve", "approve"), does("Request changes", "reject")];
}
