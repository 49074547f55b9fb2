import * as z from "zod";

export const beadsSchema = z
  .strictObject({
    program: z.enum(["br", "bd"]).describe("The program on PATH that closes a bead once its spec entry passes."),
    dir: z.string().min(1).describe("The folder that holds .beads, counted from the workspace."),
  })
  .partial()
  .describe("The Beads tracker that `foreman spec import` reads.");
