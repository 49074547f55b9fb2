// What a person typed. A secret may have landed in any flag, so no error here quotes one.
import { ForemanError } from "../errors.ts";
import { parseDuration } from "../text/moment.ts";
import { MAX_SCOPES, REFERENCES, SECRET, nameFault, referenceFault, scopeFault } from "./fields.ts";
import { distinct } from "./grant.ts";
import { momentOf, storedTime } from "./moment.ts";

const KEEP_OUT = "It was not shown or stored. If it is a secret, rotate it: your shell's history has it.";

export function refuseSecret(flag: string, fix = "Give a name."): never {
  throw new ForemanError(`${flag} ${SECRET}`, `${fix} ${KEEP_OUT}`, { exitCode: 1 });
}

function checked(flag: string, text: string, faultOf: (text: string) => string | undefined): string {
  const fault = faultOf(text.trim());
  if (fault === SECRET) refuseSecret(flag);
  if (fault) throw new ForemanError(`${flag} ${fault}`, "Correct it, then try again.");
  return text.trim();
}

export const typedName = (flag: string, text: string): string => checked(flag, text, nameFault);

export const typedScope = (text: string): string => checked("--scope", text, scopeFault);

export function typedScopes(text: string): string[] {
  const parts = text.split(",").filter((part) => part.trim());
  const scopes = distinct(parts.map((part) => checked("--scopes", part, scopeFault)));
  if (scopes.length > 0 && scopes.length <= MAX_SCOPES) return scopes;
  throw new ForemanError(`--scopes has to name 1 to ${MAX_SCOPES} scopes`, "Write them as read,write.");
}

export function typedReference(text: string): string {
  const fault = referenceFault(text.trim());
  if (!fault) return text.trim();
  throw new ForemanError(`--ref ${fault}`, `Say where the credential is kept: ${REFERENCES}. ${KEEP_OUT}`, {
    exitCode: 1,
  });
}

export function typedMoment(flag: string, text: string, alternative = ""): number {
  const time = momentOf(text);
  if (time !== undefined) return time;
  const fix = `Give a time such as 2026-12-15T08:00:00Z${alternative}.`;
  if (nameFault(text) === SECRET) refuseSecret(flag, fix);
  throw new ForemanError(`${flag} is not a time`, fix);
}

export function typedExpiry(text: string, now: number): string {
  const length = parseDuration(text);
  return storedTime(
    length === undefined ? typedMoment("--expires", text, ", or a length such as 12h or 30d") : now + length,
  );
}
