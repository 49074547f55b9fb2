import { ForemanError } from "../errors.ts";
import { type Session, openSession } from "../sync/session.ts";
import { type Flags, monitorOptionsOf, workspaceOf } from "./context.ts";

export async function sessionOf(flags: Flags): Promise<Session> {
  if (monitorOptionsOf(flags).sources?.every(({ kind }) => kind !== "gbot")) {
    throw new ForemanError(
      "sync works only from a fresh read through gbot, never from a cache or a capture",
      "Leave out --source.",
    );
  }
  return openSession(await workspaceOf(flags));
}
