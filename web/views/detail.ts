import { useEffect, useRef } from "preact/hooks";
import type { Passage } from "../../server/model/night.ts";
import type { Card, Detection } from "../../server/model/shift.ts";
import { duration } from "../../server/model/time.ts";
import { groupBy } from "../../server/model/collections.ts";
import { measuresInWords, runInWords } from "../../server/text/figures.ts";
import { html } from "../html.ts";
import { closeCard } from "../state/keys.ts";
import { linkTo } from "../state/route.ts";
import type { Sight } from "../state/sight.ts";
import { avatar } from "./avatar.ts";
import { identity, tags } from "./cards.ts";
import { icon } from "./icons.ts";
import { copyButton, named, place, prose, sentence } from "./parts.ts";

export function passageView({ chat, lines }: Passage, { clock }: Sight) {
  const anchor = lines.findLast(({ cited }) => cited) ?? lines.at(-1);
  const lineView = ({ speaker, at, quote, line, cited, byPerson }: Passage["lines"][number]) =>
    html`<li class="${cited ? "cited" : ""} ${byPerson ? "person" : ""}">
      <p class="said">
        ${named(speaker)}<time>${clock(at)}</time>${cited && html`<span>evidence, line ${line}</span>`}
      </p>
      <blockquote dir="auto">${quote || "(no text)"}</blockquote>
    </li>`;
  return html`<div class="passage">
    ${chat && html`<p class="chat">In ${chat}</p>`}
    <ol>
      ${lines.filter(({ entry }) => entry !== null).map(lineView)}
    </ol>
    ${anchor && place(anchor)}
  </div>`;
}

/** Evidence by itself, until its conversation has come or where there is none. */
export const bare = ({ evidence }: Pick<Detection, "evidence">): Passage[] =>
  [...groupBy(evidence, ({ path }) => path).values()].map((lines) => ({
    chat: "",
    lines: lines.map((line) => ({ ...line, cited: true, byPerson: line.speaker === "you" })),
  }));

function detectionView(detection: Detection, passages: Passage[] | undefined, card: Card, sight: Sight) {
  const { indicator, state, summary, since, command, options = [] } = detection;
  const { shown, clock } = sight;
  const about = shown.indicators.find(({ id }) => id === indicator);
  return html`<section class="detection ${state}">
    <h3>
      <span class="state">${icon(state)}${indicator}</span>
      ${since && html`<span>since ${clock(since)}, ${duration(Date.parse(card.asOf ?? shown.now) - Date.parse(since))}</span>`}
    </h3>
    <p class="headline">${sentence(summary)}</p>
    ${command && html`<pre class="command" dir="ltr"><code>${command}</code></pre>`}
    ${options.length > 0 && html`<p class="tags">It offers: ${options.map((option) => html`<bdi class="tag">${option}</bdi>`)}</p>`}
    ${(passages?.length ? passages : bare(detection)).map((passage) => passageView(passage, sight))}
    <dl>
      <dt>What to do next</dt>
      <dd>${prose(detection.whatToDo ?? about?.whatToDo ?? "")}</dd>
      <dt>Does not prove</dt>
      <dd>${about?.doesNotProve}</dd>
    </dl>
  </section>`;
}

function bodyOf(card: Card, sight: Sight) {
  const { shown } = sight;
  const detail = shown.details?.find(({ bot }) => bot === card.id);
  const unchecked = [...groupBy(card.unchecked, ({ reason }) => reason)];
  // In a narrow window this pane covers the banners.
  const cautions = [
    sight.lost && "connection lost",
    sight.past && `the board as of ${sight.clock(shown.now)}`,
    shown.shift.fixture && "fixture data",
  ];
  const marks = [
    ...tags(card, sight),
    ...cautions.filter(Boolean).map((words) => html`<span class="tag">${words}</span>`),
  ];
  const calm = card.state === "clear" ? "No indicator fired, which is no proof of good work." : card.headline;
  return html`
    ${marks.length > 0 && html`<p class="tags">${marks}</p>`}
    ${card.detections.map((detection, index) => detectionView(detection, detail?.detections[index], card, sight))}
    ${
      card.detections.length === 0 &&
      html`<section>
        <p>${prose(calm ?? "")}</p>
        ${detail?.latest.map((passage) => passageView(passage, sight))}
      </section>`
    }
    ${
      card.runs.length > 0 &&
      html`<section>
        <h3>Runs</h3>
        <dl class="pairs">
          ${card.runs.map(
            (run) =>
              html`<dt>${runInWords(run)}</dt>
                <dd><bdi>${run.task}</bdi></dd>
                ${run.reason && html`<dd><bdi>${run.reason}</bdi></dd>`}`,
          )}
        </dl>
      </section>`
    }
    ${
      unchecked.length > 0 &&
      html`<section>
        <h3>Checks that could not run</h3>
        <dl class="pairs">
          ${unchecked.map(
            ([reason, all]) =>
              html`<dt>${all.map(({ indicator }) => indicator).join(", ")}</dt>
                <dd>${reason}</dd>`,
          )}
        </dl>
      </section>`
    }
    <section>
      <h3>Measures, this shift</h3>
      <ul class="measures">
        ${measuresInWords(card.measures).map((words) => html`<li>${words}</li>`)}
      </ul>
    </section>
  `;
}

export function Detail({ sight }: { sight: Sight }) {
  const { shown, route, past } = sight;
  const card = shown.cardOf.get(route.bot ?? "");
  const pane = useRef<HTMLElement>(null);
  useEffect(() => pane.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    pane.current?.scrollTo(0, 0);
    for (const chosen of document.querySelectorAll(".names .chosen, .card[aria-current]"))
      chosen.scrollIntoView({ block: "nearest" });
  }, [route.bot]);
  const close = () => closeCard(sight);
  const address = location.href.split("#")[0] + linkTo({ bot: route.bot, at: past ? route.at : undefined });
  return html`<aside class="pane detail ${card?.state}" aria-labelledby="detail-title" tabindex="0" ref=${pane}>
    <div class="who">
      ${card && avatar(card)}
      <h2 id="detail-title">
        ${card ? named(card.name) : "No such bot"}
        <small>${[card?.title, card?.crew].filter(Boolean).map((words) => named(words))}</small>
      </h2>
      ${card && identity(card)}
      <span class="tools">
        ${card && copyButton(address, "Copy a link to this card", "link")}
        <button class="tool" type="button" title="Close (Esc)" aria-label="Close" onClick=${close}>
          ${icon("close")}
        </button>
      </span>
    </div>
    ${card ? bodyOf(card, sight) : html`<section><p>This link names a bot that is not on the board.</p></section>`}
  </aside>`;
}
