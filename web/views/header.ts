import { eyesOf } from "../../server/model/observation.ts";
import type { Card, SourceStatus } from "../../server/model/shift.ts";
import { STATES, STATE_WORDS, type State } from "../../server/model/state.ts";
import { FIXTURE_WORDS, readInWords, windowInWords } from "../../server/text/figures.ts";
import { plural } from "../../server/text/plural.ts";
import { html } from "../html.ts";
import { IS_SNAPSHOT } from "../state/feed.ts";
import { NO_CREW, type Sight, passes } from "../state/sight.ts";
import { switchTheme } from "../state/theme.ts";
import { HAT, icon } from "./icons.ts";
import { prose } from "./parts.ts";

export const brand = () =>
  html`<h1>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${HAT} /></svg>foreman
  </h1>`;

const countOf = (cards: Card[], state: State) => cards.filter((card) => card.state === state).length;

/** The answer to "who needs me?", in one line. It never says that all is well. */
function verdict({ shown, past, lost, clock }: Sight) {
  const { cards, sources } = shown;
  const waiting = countOf(cards, "waiting");
  const unsure = lost || sources.some(({ status }) => status !== "fresh") || countOf(cards, "unknown") > 0;
  const then = past || lost || IS_SNAPSHOT || sources.every(({ status }) => status !== "fresh");
  const verb = then ? (waiting > 1 ? "were" : "was") : waiting > 1 ? "are" : "is";
  const words =
    waiting > 0
      ? html`<mark>${plural(waiting, "bot")}</mark> ${verb} waiting on you`
      : `No bot ${verb} ${unsure ? "seen " : ""}waiting on you`;
  return html`<p class="verdict" role="status">${words}${past && html`<span>${` at ${clock(shown.now)}`}</span>`}</p>`;
}

function counts({ shown, route, go }: Sight) {
  const cards = shown.cards.filter((card) => passes(card, { ...route, state: undefined }));
  const button = (state: State) => {
    const count = countOf(cards, state);
    const pressed = route.state === state;
    return html`<button
      type="button"
      class="count ${state} ${count ? "" : "none"}"
      aria-pressed=${pressed}
      onClick=${() => go({ state: pressed ? undefined : state })}
    >
      ${icon(state)}<b>${count}</b> ${STATE_WORDS[state]}
    </button>`;
  };
  return html`<div class="counts" role="group" aria-label="Filter by state">${STATES.map(button)}</div>`;
}

function filters({ live, route, go }: Sight) {
  const crews = [
    ...new Set([...live.cards.map(({ crew }) => crew ?? NO_CREW), ...(route.crew ? [route.crew] : [])]),
  ].toSorted((a, b) => a.localeCompare(b));
  const valueOf = ({ target }: Event) => (target as HTMLInputElement).value || undefined;
  return html`<div class="filters" role="search">
    <label class="search"
      >${icon("search")}<input
        type="search"
        aria-label="Search"
        placeholder="Search"
        value=${route.q ?? ""}
        onInput=${(event: Event) => go({ q: valueOf(event) })}
      /><kbd aria-hidden="true">/</kbd></label
    >
    ${
      crews.some((crew) => crew !== NO_CREW) &&
      html`<select
        aria-label="Crew"
        value=${route.crew ?? ""}
        onChange=${(event: Event) => go({ crew: valueOf(event) })}
      >
        <option value="">All crews</option>
        ${crews.map((crew) => html`<option value=${crew}>${crew === NO_CREW ? "In no crew" : crew}</option>`)}
      </select>`
    }
  </div>`;
}

function banners({ live, lost, clock }: Sight) {
  const banner = (kind: string, title: string, words: unknown) =>
    html`<p class="banner ${kind}" role=${kind === "fixture" ? undefined : "alert"}>
      <strong>${title}</strong><span>${words}</span>
    </p>`;
  // An app that is closed all night beside a gbot that works is no alarm, and must not look like one.
  const covered =
    eyesOf(live.sources).some(({ status }) => status === "fresh") && live.cards.every(({ asOf }) => !asOf);
  const trouble = (source: SourceStatus) => {
    const judged = covered
      ? " Another source is fresh."
      : source.status === "stale"
        ? " What it shows is judged as of then."
        : "";
    const words = `${readInWords(source, live.now, clock)}.${judged} Cause: ${source.error}. ${source.fix ?? ""}`;
    return banner(
      covered ? "caution" : "trouble",
      `${source.kind} ${source.status === "stale" ? "is stale" : "failed"}`,
      prose(words.charAt(0).toUpperCase() + words.slice(1)),
    );
  };
  return [
    lost &&
      banner(
        "trouble",
        "Connection lost",
        prose(
          `This is the board as it was at ${clock(live.now)}. Reconnecting by itself: check that \`foreman board\` still runs.`,
        ),
      ),
    live.shift.fixture && banner("fixture", "Fixture data", FIXTURE_WORDS),
    live.sources.filter(({ status }) => status !== "fresh").map(trouble),
  ];
}

export function header(sight: Sight) {
  const { live, lost, shown, clock } = sight;
  const source = (status: SourceStatus) =>
    html`<li class="source ${lost ? "stale" : status.status}">
      <b>${status.kind}</b> ${lost ? "out of reach" : status.status}, ${readInWords(status, live.now, clock)}
    </li>`;
  return html`<header>
    ${banners(sight)}
    <div class="bar">
      ${brand()}
      <p class="shift" title=${windowInWords(shown.shift)}>
        ${IS_SNAPSHOT ? "Snapshot of shift" : "Shift"} <code>${shown.shift.key}</code>
        <span>times in ${shown.shift.timezone}</span>
      </p>
      <ul class="sources" aria-label="Sources">
        ${live.sources.map(source)}
      </ul>
      <button
        class="tool"
        type="button"
        title="Light or dark"
        aria-label="Switch between light and dark"
        onClick=${switchTheme}
      >
        ${icon("theme")}
      </button>
    </div>
    ${live.cards.length > 0 && html`<div class="summary">${verdict(sight)}${filters(sight)}${counts(sight)}</div>`}
  </header>`;
}
