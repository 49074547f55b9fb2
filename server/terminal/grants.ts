import type { Decision } from "../grants/gate.ts";
import type { Grant } from "../grants/grant.ts";
import { type Pen, bullets, fixtureBanner, prose } from "./parts.ts";
import { table } from "./table.ts";

export interface About {
  fixture: boolean;
  warnings: string[];
}

type Listed = Grant & { declared: boolean; expired: boolean };

export const aboutLines = ({ fixture, warnings }: About, pen: Pen): string[] => [
  ...fixtureBanner(fixture, pen),
  ...bullets(warnings, pen, "!").map(pen.style.warn),
];

export const botLabel = (name: string, declared: boolean, { style }: Pen): string =>
  declared ? name : `${name} ${style.dim("(undeclared)")}`;

const toSecond = (time: string): string => time.replace(/\.\d+Z$/, "Z");

const terms = ({ scopes, ref, expiresAt }: Grant): string =>
  `${scopes.join(", ")}, by ${ref}, ${expiresAt ? `until ${toSecond(expiresAt)}` : "with no expiry"}`;

export const renderGranted = ({ grant, replaced }: { grant: Grant; replaced: Grant[] }, pen: Pen): string[][] => [
  [
    ...prose(`Granted ${grant.service} to ${grant.bot}: ${terms(grant)}.`, pen),
    ...replaced.flatMap((old) => prose(`It replaces: ${terms(old)}.`, pen)),
  ],
];

export const renderRevoked = ({ revoked }: { revoked: Grant[] }, pen: Pen): string[][] => [
  revoked.flatMap(({ bot, service, scopes }) => prose(`Revoked ${service} from ${bot}: ${scopes.join(", ")}.`, pen)),
  prose(pen.style.dim("This changes foreman's records only. The login works until you end it at the service."), pen),
];

export function renderGrants({ grants }: { grants: Listed[] }, pen: Pen): string[][] {
  const { style, columns } = pen;
  if (grants.length === 0) return [prose("No grants. `foreman grants grant --help` shows how to add one.", pen)];
  const expiry = ({ expiresAt, expired }: Listed) => {
    if (expiresAt === undefined) return "never";
    return expired ? style.warn(`expired ${toSecond(expiresAt)}`) : toSecond(expiresAt);
  };
  const heads = ["Bot", "Service", "Scopes", "Reference", "Expires", ...(grants.some((g) => g.note) ? ["Note"] : [])];
  const rows = grants.map((grant) => [
    botLabel(grant.bot, grant.declared, pen),
    grant.service,
    grant.scopes.join(", "),
    grant.ref,
    expiry(grant),
    ...(grant.note ? [grant.note] : []),
  ]);
  return [[table([heads.map(style.bold), ...rows], columns)]];
}

export function renderDecision({ verdict, reason, advisory }: Decision & { advisory: string }, pen: Pen): string[][] {
  const { style } = pen;
  const paint = { allowed: style.added, held: style.warn, denied: style.error }[verdict];
  return [[...prose(`${paint(verdict)}: ${reason}.`, pen), ...prose(style.dim(advisory), pen)]];
}
