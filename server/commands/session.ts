import { ForemanError } from "../errors.ts";
import { type Session, openSession } from "../workspace/session.ts";
import { type Flags, monitorOptionsOf, requireWorkspace } from "./context.ts";

export function assertLive(flags: Flags): void {
  if (monitorOptionsOf(flags).sources?.every(({ kind }) => kind !== "gbot")) {
    throw new ForemanError(
      "this command works only from a fresh read through gbot, never from a cache or a capture",
      "Leave out --source.",
    );
  }
}

export async function sessionOf(flags: Flags): Promise<Session> {
  assertLive(flags);
  return openSession(await requireWorkspace(flags));
}
