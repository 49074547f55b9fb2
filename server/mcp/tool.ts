import type * as z from "zod";
import type { Desk } from "./desk.ts";

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  /** Its own arguments, beside those for paging. */
  input: Shape;
  /** The keys of its answer that can be paged, the usual one first. */
  lists: [string, ...string[]];
  /** It may read the hosted account, and not only this machine's files. */
  readsAccount: boolean;
  read(desk: Desk, input: z.infer<z.ZodObject<Shape>>): Promise<Record<string, unknown> & { fixture: boolean }>;
}

export const tool = <Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool<Shape> => definition;
