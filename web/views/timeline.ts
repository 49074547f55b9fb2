// The night as a picture: a lane for each bot, and handoffs between lanes. Dragging along it moves the board in time.
import { useMemo, useState } from "preact/hooks";
import type { Handoff } from "../../server/model/night.ts";
import type { Card } from "../../server/model/shift.ts";
import { HOUR, MINUTE, iso } from "../../server/model/time.ts";
import { html } from "../html.ts";
import { IS_SNAPSHOT } from "../state/feed.ts";
import { fractionOf, travel } from "../state/keys.ts";
import { type Sight, passes } from "../state/sight.ts";
import { activity } from "./activity.ts";
import { icon } from "./icons.ts";
import { named } from "./parts.ts";

const MAX_TICKS = 12;
const TICK_MINUTES = [5, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10_080];
const SLIDER_STEPS = 288;

/** What marks the receiver's end of a handoff. */
const ENDS: Record<Handoff["status"], string> = {
  answered: "M0-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  open: "M0-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  dropped: "m-4-4 8 8m0-8-8 8",
  blocked: "m0-5 5 5-5 5-5-5z",
};
const HANDOFF_WORDS: Record<Handoff["status"], string> = {
  answered: "handoff",
  open: "not yet answered",
  dropped: "dropped",
  blocked: "held up by the root blocker",
};

/** Round times on the account's own clock. */
function ticksOf({ live, clock }: Sight): string[] {
  const [from, to] = [Date.parse(live.shift.from), Date.parse(live.shift.to)];
  const step = (TICK_MINUTES.find((minutes) => (to - from) / (minutes * MINUTE) <= MAX_TICKS) ?? 10_080) * MINUTE;
  const [hours = 0, minutes = 0] = clock(live.now).split(":").map(Number);
  const midnight = to - (to % MINUTE) - hours * HOUR - minutes * MINUTE;
  const first = midnight + Math.ceil((from - midnight) / step) * step;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, index) => iso(first + index * step));
}

function handoffView(
  { from, to, at, answeredAt, status, quote }: Handoff,
  rows: Map<string, number>,
  { live, clock }: Sight,
) {
  const [start, end] = [rows.get(from), rows.get(to)];
  if (end === undefined) return undefined;
  const y = (row: number) => `${((row + 0.5) / rows.size) * 100}%`;
  const [x1, x2] = [at, (status === "answered" && answeredAt) || at].map((time) => `${live.percent(time)}%`);
  const [sender, receiver] = [from, to].map((id) => live.cardOf.get(id)?.name);
  return html`<g class="handoff is-${status}">
    <title>${clock(at)} ${sender} → ${receiver}, ${HANDOFF_WORDS[status]}: ${quote}</title>
    ${start !== undefined && html`<line x1=${x1} y1=${y(start)} x2=${x2} y2=${y(end)} />`}
    <svg x=${x2} y=${y(end)}><path d=${ENDS[status]} /></svg>
  </g>`;
}

function picture(cards: Card[], ticks: string[], sight: Sight) {
  const { live } = sight;
  const rows = new Map(cards.map(({ id }, index) => [id, index]));
  return html`
    ${cards.map(({ id }) => html`<div class="lane" key=${id}>${activity(live, id)}</div>`)}
    <svg class="overlay">
      ${ticks.map((tick) => html`<line class="grid" x1="${live.percent(tick)}%" x2="${live.percent(tick)}%" y2="100%" />`)}
      ${live.night?.handoffs.map((handoff) => handoffView(handoff, rows, sight))}
    </svg>
  `;
}

function legend({ live }: Sight) {
  const leftOut = live.night?.handoffsLeftOut;
  const key = (status: Handoff["status"]) =>
    html`<li>
      <svg class="handoff is-${status}" viewBox="-6 -6 12 12" aria-hidden="true"><path d=${ENDS[status]} /></svg
      >${HANDOFF_WORDS[status]}
    </li>`;
  return html`<ul class="legend">
    <li><i class="key-bar"></i>messages</li>
    <li><i class="key-span"></i>incident</li>
    <li><i class="key-flagged"></i>worth a look</li>
    <li><i class="key-unseen"></i>not seen</li>
    ${(["answered", "dropped", "blocked"] as const).map(key)}
    ${leftOut ? html`<li>${leftOut} earlier handoffs are not drawn</li>` : ""}
  </ul>`;
}

function lookBack({ route, shown, pending, lost, clock, go }: Sight) {
  if (!route.at) return html`<p class="hint">Drag along it to see the board as it was</p>`;
  const words =
    pending && lost
      ? "That moment cannot be read now"
      : pending
        ? "Reading that moment…"
        : `The board as of ${clock(shown.now)}`;
  return html`<p class="lookback">
    <button type="button" onClick=${() => go({ at: undefined })}>Back to now</button>${words}
  </p>`;
}

export function Timeline({ sight }: { sight: Sight }) {
  const { live, shown, route, clock, go } = sight;
  // Lanes keep the present's order, so that nothing moves under a drag.
  const everIn = ({ id, state }: Card) => [
    state,
    ...(live.incidentsOf.get(id) ?? []).map((incident) => incident.state),
  ];
  const cards = live.cards.filter((card) => everIn(card).some((state) => passes(card, route, state)));
  const [folded, setFolded] = useState(false);
  const ticks = ticksOf(sight);
  const drawn = useMemo(() => picture(cards, ticks, sight), [live, route.state, route.crew, route.q]);
  const fraction = fractionOf(sight);
  const label = fraction < 1 ? clock(route.at ?? null) : IS_SNAPSHOT ? clock(live.now) : "now";

  const drag = (event: PointerEvent) => {
    const track = event.currentTarget as HTMLElement;
    // A finger may mean to scroll, which cancels the pointer before it has moved.
    if (event.type === "pointerdown" && event.button === 0) track.setPointerCapture(event.pointerId);
    if (!track.hasPointerCapture(event.pointerId) || (event.type === "pointerdown" && event.pointerType === "touch"))
      return;
    const { left, width } = track.getBoundingClientRect();
    travel(sight, (event.clientX - left) / width);
  };
  const slide = ({ target }: Event) => travel(sight, (target as HTMLInputElement).valueAsNumber / SLIDER_STEPS);
  const nameView = ({ id, name, state: present }: Card) => {
    const state = shown.cardOf.get(id)?.state ?? present;
    return html`<li
      key=${id}
      class="${state} ${route.bot === id ? "chosen" : ""}"
      title=${name}
      onClick=${() => go({ bot: id })}
    >
      ${icon(state)}${named(name)}${shown.heldUpBy.has(id) && html`<b>root</b>`}
    </li>`;
  };

  return html`<section
    class="night ${IS_SNAPSHOT ? "" : "movable"} ${folded ? "folded" : ""}"
    aria-labelledby="night-title"
    style=${{ "--at": `${fraction * 100}%` }}
  >
    <div class="night-head">
      <h2 id="night-title">The night</h2>
      ${!IS_SNAPSHOT && lookBack(sight)}${legend(sight)}
      <button class="more fold" type="button" aria-expanded=${!folded} onClick=${() => setFolded(!folded)}>
        ${folded ? "Show lanes" : "Hide lanes"}
      </button>
    </div>
    <div class="lanes" tabindex="0" role="group" aria-label="One lane for each bot">
      <div class="axis">
        <div>
          ${ticks.filter((tick) => live.percent(tick) > 2 && Math.abs(live.percent(tick) - fraction * 100) > 5 && live.percent(tick) < 98).map((tick) => html`<time style=${{ left: `${live.percent(tick)}%` }}>${clock(tick)}</time>`)}
          ${!IS_SNAPSHOT && html`<input type="range" aria-label="The moment shown" aria-valuetext=${label} max=${SLIDER_STEPS} value=${Math.round(fraction * SLIDER_STEPS)} onInput=${slide} />`}
          <b class="playhead">${label}</b>
        </div>
      </div>
      <ul class="names">
        ${cards.map(nameView)}
      </ul>
      <div class="track" aria-hidden="true" onPointerDown=${drag} onPointerMove=${drag}>${drawn}</div>
    </div>
  </section>`;
}
