import type { Listing } from "../ingress/list.ts";
import type { DeclaredHook } from "../model/settings.ts";
import { oneLine } from "../text/plain.ts";
import { type Pen, blocks, bullets, fixtureBanner, prose, titled } from "./parts.ts";
import { table } from "./table.ts";

interface Serving {
  fixture: boolean;
  url: string;
  loopback: boolean;
  config: string;
  hooks: (DeclaredHook & { name: string })[];
}

const EXPOSED = "Other machines can reach this over plain HTTP, which shows them the URLs. Put TLS in front of it.";

export function renderServing({ fixture, url, loopback, config, hooks }: Serving, pen: Pen): string {
  const routes = hooks.map(({ name, pathSecretEnv, signature, bot, routine }) => {
    const counts = bot ? `, the check-in of ${oneLine(`${bot}'s ${routine}`)}` : "";
    return `  POST /hooks/${name}/$${pathSecretEnv}  (${signature}${counts})`;
  });
  return blocks(
    fixtureBanner(fixture, pen),
    [`The ingress is at ${url}  (Ctrl-C to stop)`, "  GET  /health", ...routes],
    hooks.length > 0 ? [] : prose(`No hook is declared. Add one under "hooks" in ${config}`, pen),
    loopback ? [] : prose(pen.style.warn(EXPOSED), pen),
  );
}

function noteOf({ status, reason, checkIn }: Listing["deliveries"][number]): string {
  if (status === "captured") return "not yet judged";
  if (!checkIn) return reason ?? "";
  return `check-in of ${checkIn.bot}'s ${checkIn.routine}${checkIn.recorded ? "" : ", not yet in the ledger"}`;
}

export function renderDeliveries(listing: Listing & { fixture: boolean }, pen: Pen): string {
  const { fixture, deliveries, total, matching, problems } = listing;
  const { style, columns } = pen;
  const paint = { verified: style.added, rejected: style.error, repeated: style.dim, captured: style.warn };
  const timeOf = (receivedAt: string) => `${receivedAt.slice(0, 19)}Z`;
  const rows = deliveries.map((delivery) => [
    timeOf(delivery.receivedAt),
    delivery.hook,
    paint[delivery.status](delivery.status),
    oneLine(delivery.id ?? "(none)", 40),
    oneLine(noteOf(delivery)),
  ]);
  const head = ["Received", "Hook", "Status", "Id", "Note"].map((title) => style.bold(title));
  const bodies = deliveries.map(({ receivedAt, hook, body }) =>
    titled(`${timeOf(receivedAt)} ${hook}`, body ? bullets([body], pen, " ") : [], pen),
  );
  const more = rows.length < matching ? `; --limit shows more of the ${matching} that match` : "";
  return blocks(
    fixtureBanner(fixture, pen),
    rows.length > 0 ? [table([head, ...rows], columns)] : [],
    ...bodies,
    titled("Could not be read", bullets(problems, pen), pen),
    prose(style.dim(total + problems.length > 0 ? `${rows.length} of ${total} kept${more}.` : "No delivery yet."), pen),
  );
}
