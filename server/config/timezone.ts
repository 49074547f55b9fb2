import { quote, suggest } from "../files/problems.ts";

/** The first use of Intl loads its data, which takes longer than reading a crew: UTC is known without it. */
const known = new Set(["UTC"]);

export function isTimezone(name: string): boolean {
  if (known.has(name)) return true;
  try {
    // The list is ten times as quick to get as a formatter, but lacks the other names and spellings that work too.
    if (!Intl.supportedValuesOf("timeZone").includes(name))
      new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions();
  } catch {
    return false;
  }
  known.add(name);
  return true;
}

/** Intl takes "BST" for Bangladesh and "EST" for a zone with no summer time; offsets work on some Node versions only. */
const MISLEADING = /^(?!utc|gmt)[a-z]{3}$|^[+-]/i;

/** Why a zone that a person wrote cannot be used, if it cannot. It goes on from the name of the setting. */
export function timezoneFault(name: string): string | undefined {
  const example = 'Use a name such as "Europe/Berlin" or "UTC".';
  if (MISLEADING.test(name)) return `cannot be an abbreviation or an offset, as ${quote(name)} is. ${example}`;
  if (isTimezone(name)) return undefined;
  return `names no known time zone: ${quote(name)}. ${suggest(name, Intl.supportedValuesOf("timeZone"), example)}`;
}

/** UTC when TZ holds something that has no zone name. */
export function machineTimezone(): string {
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return name && isTimezone(name) ? name : "UTC";
}
