// The text of data/grants.json, which a person may have edited or git may have merged.
import { createScanner } from "jsonc-parser";
import * as z from "zod";
import { type Mark, parseJsonc } from "../config/jsonc.ts";
import { versionSchema } from "../config/schema.ts";
import { ForemanError } from "../errors.ts";
import { MAX_LISTED, listProblems, positionsIn, validate } from "../files/problems.ts";
import { describeProblem } from "../model/crew.ts";
import { looksSecret } from "../text/looks-secret.ts";
import { MAX_SCOPES, REFERENCES, SECRET, nameFault, referenceFault, scopeFault } from "./fields.ts";
import { type Grant, distinct } from "./grant.ts";
import { momentOf, storedTime } from "./moment.ts";

export const GRANTS_FILE = "data/grants.json";

const checked = (faultOf: (text: string) => string | undefined, hint = "") =>
  z
    .string()
    .trim()
    .superRefine((text, context) => {
      const fault = faultOf(text);
      if (fault) context.addIssue(`${fault}.${hint}`);
    });

const moment = checked((text) =>
  momentOf(text) === undefined ? "has to be a time such as 2026-12-15T08:00:00Z" : undefined,
)
  .transform((text) => storedTime(momentOf(text) ?? 0))
  .nullable()
  .transform((time) => time ?? undefined)
  .optional();

const grantSchema = z.strictObject({
  bot: checked(nameFault),
  service: checked(nameFault),
  scopes: z.array(checked(scopeFault)).min(1).max(MAX_SCOPES, `has over ${MAX_SCOPES} items.`).transform(distinct),
  // The message for a wrong type would quote the value, and a number here is a PIN.
  ref: z.preprocess((ref) => (typeof ref === "number" ? "0" : ref), checked(referenceFault, ` Use ${REFERENCES}.`)),
  grantedAt: moment,
  expiresAt: moment,
  note: checked(nameFault).optional(),
});

const fileSchema = z.strictObject({ version: versionSchema, grants: z.array(grantSchema) });

/** Every token is looked at, so a secret is found in a key, in a comment, and in a file that does not parse. */
function secretMarks(text: string): Mark[] {
  const scanner = createScanner(text);
  const marks: Mark[] = [];
  const cleared = new Set<string>();
  while (scanner.getPosition() < text.length && marks.length <= MAX_LISTED) {
    scanner.scan();
    const token = scanner.getTokenValue();
    if (cleared.has(token) || !looksSecret(token) || !referenceFault(token.trim())) cleared.add(token);
    else marks.push({ offset: scanner.getTokenOffset(), message: `This ${SECRET}. Take it out, and rotate it.` });
  }
  return marks;
}

function refuse(text: string, marks: Mark[], exitCode: 1 | 2): never {
  const at = positionsIn(GRANTS_FILE, text);
  const problems = listProblems(marks.map(({ offset, message }) => ({ ...at(offset), severity: "error", message })));
  const fix = `Correct ${GRANTS_FILE}; docs/grants.md shows its format.`;
  throw new ForemanError(problems.map(describeProblem).join("\n"), fix, { exitCode });
}

/** Throws one error that lists every problem. Secrets come first and alone, as other messages quote the file. */
export function parseGrants(text: string): Grant[] {
  const secrets = secretMarks(text);
  if (secrets.length > 0) refuse(text, secrets, 1);
  const conflict = text.search(/^<{7}/m);
  if (conflict !== -1) refuse(text, [{ offset: conflict, message: "git left a merge conflict here. Resolve it." }], 2);
  const json = parseJsonc(text);
  if (json.value === undefined) refuse(text, json.marks, 2);
  const { data, faults } = validate(fileSchema, json.value);
  const marks = [...json.marks, ...faults.slice(0, MAX_LISTED + 1).map((fault) => json.mark(fault))];
  return data && marks.length === 0 ? data.grants : refuse(text, marks, 2);
}
