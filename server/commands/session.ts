import { ForemanError } from "../errors.ts";
import { type Session, openSession } from "../workspace/session.ts";
import { type Flags, monitorOptionsOf, requireWorkspace } from "./context.ts";

export async function sessionOf(flags: Flags): Promise<Session> {
  if (monitorOptionsOf(flags).sources?.every(({ kind }) => kind !== "gbot")) {
    throw new ForemanError(
      "this command works only from a fresh read through gbot, never from a cache or a capture",
      "Leave out --source.",
    );
  }
  return openSession(await requireWorkspace(flags));
}
