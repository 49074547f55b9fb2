import * as z from "zod";
import { nothingToShow } from "../commands/look.ts";
import { refuse } from "../errors.ts";
import { quote, suggest } from "../files/problems.ts";
import { nameKey } from "../model/crew.ts";
import type { Card, Shift } from "../model/shift.ts";
import { STATES } from "../model/state.ts";
import { iso } from "../model/time.ts";
import { boardViews } from "../shift/board-view.ts";
import type { Desk } from "./desk.ts";
import { tool } from "./tool.ts";

async function look(desk: Desk) {
  const inputs = await desk.inputs();
  const { observation } = inputs;
  const views = boardViews(inputs);
  const whole = views({});
  const { shift, sources, cards } = whole;
  const isBlind = sources.length === 0 || sources.some(({ status }) => status !== "fresh");
  if (cards.length === 0 && isBlind) throw nothingToShow(sources);
  return { observation, views, whole, basis: { fixture: shift.fixture, shift, sources } };
}

/** A broken ledger leaves every card without runs, which is not the same as having none. */
const runsOf = (card: Card, { notes }: Shift) =>
  notes.some(({ indicator }) => indicator === "ledger") ? null : card.runs;

function cardIn(cards: Card[], reference: string): Card {
  const byId = cards.filter(({ id }) => id === reference);
  const found = byId.length > 0 ? byId : cards.filter(({ name }) => nameKey(name) === nameKey(reference));
  const [only, rival] = found;
  if (only && !rival) return only;
  const ids = found.map(({ id }) => id);
  if (rival) throw refuse(`the name ${quote(reference)} is ambiguous`, ids, "Give one of these ids.");
  const names = cards.map(({ name }) => name);
  throw refuse(`no card is named ${quote(reference)}`, [], suggest(reference, names, "get_shift lists the cards."));
}

export const getShift = tool({
  name: "get_shift",
  title: "The shift",
  description:
    "Which bots need attention, worst first: a card for each bot, notes that cross cards, and this shift's incidents, newest first. " +
    'The state "clear" means only that no indicator fired. get_bot has a card\'s evidence.',
  input: { state: z.enum(STATES).optional().describe("Only the cards in this state.") },
  lists: ["cards", "notes", "incidents"],
  readsAccount: true,
  async read(desk, { state }) {
    const { whole, basis } = await look(desk);
    const { cards, notes, incidents, limits } = whole;
    const brief = (card: Card) => ({
      ...card,
      avatar: undefined,
      detections: card.detections.map(({ indicator, summary, since }) => ({ indicator, summary, since })),
      unchecked: card.unchecked.map(({ indicator }) => indicator),
      runs: runsOf(card, whole)?.map(({ run }) => run) ?? null,
    });
    return {
      ...basis,
      limits,
      counts: Object.fromEntries(STATES.map((name) => [name, cards.filter((card) => card.state === name).length])),
      cards: cards.filter((card) => card.state === (state ?? card.state)).map(brief),
      notes,
      incidents: incidents.toReversed(),
    };
  },
});

export const getBot = tool({
  name: "get_bot",
  title: "A bot's evidence",
  description:
    "One bot's card: each detection with its transcript lines in context and what it does not prove, " +
    "what could not be checked, and the end of the bot's own thread.",
  input: { bot: z.string().trim().min(1).max(500).describe("The card's id or name.") },
  lists: ["detections", "runs", "incidents"],
  readsAccount: true,
  async read(desk, { bot }) {
    const { observation, views, whole, basis } = await look(desk);
    const card = cardIn(whole.cards, bot);
    const detail = views({ bots: [card.id] }).details?.[0];
    const { problem, readAt = null } = observation.threads.get(card.id) ?? {};
    return {
      ...basis,
      ...card,
      avatar: undefined,
      problem,
      chatReadAt: iso(readAt),
      detections: card.detections.map((detection, index) => {
        const text = whole.indicators.find(({ id }) => id === detection.indicator);
        const context = detail?.detections[index];
        return { ...detection, context, doesNotProve: text?.doesNotProve, whatToDo: text?.whatToDo };
      }),
      latest: detail?.latest[0]?.lines ?? (problem ? null : []),
      runs: runsOf(card, whole),
      incidents: whole.incidents.filter((incident) => incident.bot === card.id).toReversed(),
    };
  },
});
