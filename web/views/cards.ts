import { useRef } from "preact/hooks";
import { ackInWords } from "../../server/alerts/ack-words.ts";
import { LOCAL_NAMES } from "../../server/model/settings.ts";
import type { Card } from "../../server/model/shift.ts";
import { duration } from "../../server/model/time.ts";
import { ageInWords, expiryInWords, runInWords } from "../../server/text/figures.ts";
import { plural } from "../../server/text/plural.ts";
import { html } from "../html.ts";
import { useGlide } from "../state/motion.ts";
import { NO_FILTERS, type Sight } from "../state/sight.ts";
import { activity } from "./activity.ts";
import { avatar } from "./avatar.ts";
import { named, sentence, stateLabel } from "./parts.ts";

/** What else there is to know at a glance, the most pressing first. */
export function tags(card: Card, { shown, clock }: Sight) {
  const expiry = card.detections.map((detection) => expiryInWords(detection, shown.now, clock)).find(Boolean);
  const heldUp = shown.heldUpBy.get(card.id)?.length;
  const run = card.runs.find(({ state }) => ["waiting", "lost", "running"].includes(state)) ?? card.runs[0];
  return [
    expiry && html`<span class="tag urgent">${expiry}</span>`,
    heldUp && html`<span class="tag urgent">holds up ${plural(heldUp, "bot")}</span>`,
    card.local && html`<span class="tag">${LOCAL_NAMES[card.local]}</span>`,
    card.agent && html`<span class="tag">${named(card.agent)}</span>`,
    card.ack && html`<span class="tag">${ackInWords(card, clock)}</span>`,
    card.blockedBy && html`<span class="tag">held up by ${named(shown.cardOf.get(card.blockedBy)?.name)}</span>`,
    run && html`<span class="tag">run ${runInWords(run)}</span>`,
    card.asOf && html`<span class="tag">as of ${clock(card.asOf)}</span>`,
  ].filter(Boolean);
}

/** Whether a bot works now is not known of one that is judged as of earlier. */
export const identity = ({ state, working, asOf }: Card) =>
  html`<span class="status"
    >${stateLabel(state)}${working && !asOf && html`<span class="working">working</span>`}</span
  >`;

/** How long it has been in its state; or, where nothing fired, since it last spoke. */
function age(card: Card, now: string) {
  if (card.state !== "clear") return html`<span class="age">${ageInWords(card, now)}</span>`;
  const idle = card.lastActiveAt && duration(Date.parse(card.asOf ?? now) - Date.parse(card.lastActiveAt));
  return idle && html`<span class="age idle" title="When it last spoke">${idle} ${card.asOf ? "before" : "ago"}</span>`;
}

function cardView(card: Card, sight: Sight) {
  const { id, name, state, headline, detections, asOf } = card;
  const { shown, route, link } = sight;
  const others = [...new Set(detections.slice(1).map(({ indicator }) => indicator))];
  const marks = [...tags(card, sight), ...others.map((indicator) => html`<span class="tag">+ ${indicator}</span>`)];
  return html`<li key=${id}>
    <a
      class="card ${state} ${asOf ? "behind" : ""}"
      data-id=${id}
      href=${link({ bot: id })}
      aria-current=${route.bot === id ? "true" : undefined}
    >
      ${avatar(card)}
      <h3 title=${name}>${named(name)}</h3>
      ${age(card, shown.now)}${identity(card)}
      <p class="headline" dir=${detections.length > 0 ? "ltr" : "auto"}>${sentence(headline)}</p>
      ${marks.length > 0 && html`<p class="tags">${marks}</p>`} ${activity(shown, id)}
    </a>
  </li>`;
}

export function Cards({ sight }: { sight: Sight }) {
  const { cards, go } = sight;
  const element = useRef<HTMLElement>(null);
  useGlide(element, cards.map(({ id }) => id).join());
  const clear = () => go(NO_FILTERS);
  return html`<section class="pane bots" aria-labelledby="bots-title">
    <h2 id="bots-title" class="unseen-text">Bots, the most urgent first</h2>
    <ul class="cards" ref=${element}>
      ${cards.map((card) => cardView(card, sight))}
    </ul>
    ${cards.length === 0 && html`<p class="nothing">No bot matches. <button class="more" type="button" onClick=${clear}>Clear the filters</button></p>`}
  </section>`;
}
