// One bot's shift, drawn to fill any box: a bar for its messages in each slice, over its incidents and what went unseen.
import { rankOf } from "../../server/model/state.ts";
import type { Moment } from "../state/sight.ts";
import { html } from "../html.ts";

/** Bars grow with the root of the count and stop at six, so that one message shows and a flood does not hide the rest. */
const heightOf = (count: number) => (Math.sqrt(Math.min(count, 6) / 6) * 7.5).toFixed(1);

export function activity({ laneOf, incidentsOf, percent }: Moment, id: string) {
  const { activity: counts = [], unseen = [] } = laneOf.get(id) ?? {};
  const slice = 100 / counts.length;
  const bars = counts
    .map((count, index) => (count ? `M${((index + 0.5) * slice).toFixed(2)} 10v-${heightOf(count)}` : ""))
    .join("");
  const span = ({ from, to }: { from: string; to: string }, kind: string) =>
    html`<rect
      class=${kind}
      x=${percent(from)}
      width=${Math.max(0.2, percent(to) - percent(from))}
      height=${kind.endsWith("flagged") ? 2.5 : 10}
    />`;
  // The milder ones lie underneath.
  const incidents = (incidentsOf.get(id) ?? []).toSorted((a, b) => rankOf(b.state) - rankOf(a.state));
  return html`<svg class="activity" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
    ${unseen.map((stretch) => span(stretch, "unseen"))}${incidents.map((incident) => span(incident, `span ${incident.state}`))}
    ${unseen.map(({ from, to }) => html`<path class="unseen-line" d=${`M${percent(from)} 5H${percent(to)}`} />`)}
    <path class="bars" d=${bars} />
  </svg>`;
}
