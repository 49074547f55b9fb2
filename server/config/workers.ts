import * as z from "zod";

const minutes = z
  .number()
  .positive()
  .max(7 * 24 * 60);
const cap = z.int().min(1).max(64);

export const workersSchema = z
  .strictObject({
    cap: cap.describe("Runs of one agent that may work at once on this machine."),
    caps: z.record(z.string(), cap).describe("The cap of an agent that differs, by its name."),
    steerMinutes: minutes.describe("Minutes that a silent run has to stir after it is steered."),
    retries: z.int().min(0).max(10).describe("Times that a run is started again after silence or a crash."),
    deadlineMinutes: minutes.describe("Minutes of work after which a run is stopped."),
    checkMinutes: minutes.describe("Minutes that a --verify command may take."),
    graceSeconds: z.number().min(0).max(120).describe("Seconds that a cancelled agent has to end by itself."),
    notSecret: z.array(z.string().min(1)).describe("Patterns of .env files and keys in git that hold nothing real."),
  })
  .partial()
  .describe("The limits of local runs.");
