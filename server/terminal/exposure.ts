import type { Exposure } from "../grants/exposure.ts";
import { plural } from "../text/plural.ts";
import { botLabel } from "./grants.ts";
import { type Pen, bullets, prose } from "./parts.ts";
import { table } from "./table.ts";

const figure = (value: number): string => String(Number(value.toFixed(2)));

const listed = (names: string[]): string => names.join(", ") || "-";

function caveats({ lapsed, local, partial }: Exposure & { partial: boolean }): string[] {
  return [
    ...(partial ? ["A crew file has an error, so its bots are missing or miscounted in these figures."] : []),
    ...(lapsed.length > 0 ? [`Expired and not counted, though the login may remain: ${listed(lapsed)}.`] : []),
    ...(local.length > 0 ? [`Local, so not on the shared computer: ${listed(local)}.`] : []),
    "Live bots that are neither declared nor granted inherit every service too.",
    "Only grants are counted. The computer may hold logins that no grant records.",
  ];
}

export function renderExposure(exposure: Exposure & { partial: boolean }, pen: Pen): string[][] {
  const { declaredMean, shared, gap, bots } = exposure;
  const { style, columns } = pen;
  const notes = bullets(caveats(exposure), pen).map(style.dim);
  if (declaredMean === null || gap === null)
    return [prose("No hosted bot is declared or has a live grant, so there is no mean and no gap.", pen), notes];
  const figures = [
    ["Declared", figure(declaredMean), `services per bot by live grants, over ${plural(bots.length, "hosted bot")}`],
    ["Shared", figure(shared), "services that the one computer hands to every bot"],
    ["Gap", figure(gap), "services per bot that it can use with no grant"],
  ];
  const rows = bots.map(({ name, declared, granted, inherits }) => [
    botLabel(name, declared, pen),
    listed(granted),
    listed(inherits),
  ]);
  return [
    [table(figures, columns)],
    [table([["Bot", "Granted", "Inherits"].map(style.bold), ...rows], columns)],
    notes,
  ];
}
