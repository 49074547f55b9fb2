// One value that every view draws from: the data, and what the viewer has chosen of it.
import type { BoardView, Lane } from "../../server/model/night.ts";
import type { Card, Incident } from "../../server/model/shift.ts";
import { STATE_WORDS } from "../../server/model/state.ts";
import { groupBy, once } from "../../server/model/collections.ts";
import { type Clock, createClock } from "../../server/text/clock.ts";
import type { Chosen } from "./feed.ts";
import { type Route, linkTo } from "./route.ts";

export interface Moment extends BoardView {
  now: string;
  cardOf: Map<string, Card>;
  laneOf: Map<string, Lane>;
  incidentsOf: Map<string, Incident[]>;
  /** The cards that each root blocker holds up. */
  heldUpBy: Map<string, Card[]>;
  /** Where a time lies in the shift, from 0 to 100. */
  percent: (time: string) => number;
}

export interface Sight {
  /** What the cards show. */
  shown: Moment;
  /** The present, which the timeline always spans. */
  live: Moment;
  past: boolean;
  pending: boolean;
  /** The connection to the board is lost. */
  lost: boolean;
  /** The cards that pass the filters, in rank. */
  cards: Card[];
  clock: Clock;
  route: Route;
  go: (change: Route) => void;
  link: (change: Route) => string;
}

const momentOf = once((view: BoardView): Moment => {
  const [from, to] = [Date.parse(view.shift.from), Date.parse(view.shift.to)];
  return {
    ...view,
    now: view.shift.to,
    cardOf: new Map(view.cards.map((card) => [card.id, card])),
    laneOf: new Map(view.night?.lanes.map((lane) => [lane.bot, lane])),
    incidentsOf: groupBy(view.incidents, ({ bot }) => bot),
    heldUpBy: groupBy(
      view.cards.filter(({ blockedBy }) => blockedBy),
      ({ blockedBy = "" }) => blockedBy,
    ),
    percent: (time) => Math.min(100, Math.max(0, ((Date.parse(time) - from) / (to - from)) * 100)),
  };
});

const clockOf = once((view: BoardView) => createClock(view.shift.timezone, view.shift.to));

/** Without case or accents. */
const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const wordsOf = once(({ name, title, crew, state, headline, detections }: Card) => {
  const found = detections.flatMap(({ indicator, summary, evidence }) => [
    indicator,
    summary,
    ...evidence.map(({ quote }) => quote),
  ]);
  return fold([name, title, crew, STATE_WORDS[state], headline, ...found].join("\n"));
});

/** Stands in the crew filter for the bots that no crew declares. */
export const NO_CREW = "\n";

export const NO_FILTERS: Route = { state: undefined, crew: undefined, q: undefined };

export function passes(card: Card, { state, crew, q = "" }: Route, itsState = card.state): boolean {
  const terms = fold(q).split(/\s+/).filter(Boolean);
  return (
    (!state || itsState === state) &&
    (!crew || (card.crew ?? NO_CREW) === crew) &&
    terms.every((term) => wordsOf(card).includes(term))
  );
}

export function sightOf(
  { live, lost }: Pick<Sight, "lost"> & { live: BoardView },
  { view, past, pending }: Chosen,
  route: Route,
  go: Sight["go"],
): Sight {
  return {
    shown: momentOf(view),
    live: momentOf(live),
    past,
    pending,
    lost,
    cards: view.cards.filter((card) => passes(card, route)),
    clock: clockOf(live),
    route,
    go,
    link: (change) => linkTo({ ...route, ...change }),
  };
}
