import * as z from "zod";
import { cardNamed } from "../alerts/card-named.ts";
import { nothingToShow } from "../sources/nothing.ts";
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

export const getShift = tool({
  name: "get_shift",
  title: "The shift",
  description:
    "Which bots need attention, worst first: a card for each bot, each local member with a run, and each local Claude Code or Codex session, notes that cross cards, and this shift's incidents, newest first. " +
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
      detections: card.detections.map(({ indicator, summary, since, whatToDo }) => ({
        indicator,
        summary,
        since,
        whatToDo,
      })),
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
  input: { bot: z.string().trim().min(1).max(500).describe("The card's id or name, or a local session's project.") },
  lists: ["detections", "runs", "incidents"],
  readsAccount: true,
  async read(desk, { bot }) {
    const { observation, views, whole, basis } = await look(desk);
    const card = cardNamed(whole.cards, bot, "get_shift lists the cards.");
    const detail = views({ bots: [card.id] }).details?.[0];
    const session = observation.sessions?.find(({ agent }) => agent.id === card.id);
    const { problem, readAt = null } = session?.thread ?? observation.threads.get(card.id) ?? {};
    return {
      ...basis,
      ...card,
      avatar: undefined,
      problem,
      chatReadAt: iso(readAt),
      detections: card.detections.map((detection, index) => {
        const text = whole.indicators.find(({ id }) => id === detection.indicator);
        const context = detail?.detections[index];
        return {
          ...detection,
          context,
          doesNotProve: text?.doesNotProve,
          whatToDo: detection.whatToDo ?? text?.whatToDo,
        };
      }),
      latest: detail?.latest[0]?.lines ?? (problem ? null : []),
      runs: runsOf(card, whole),
      incidents: whole.incidents.filter((incident) => incident.bot === card.id).toReversed(),
    };
  },
});
