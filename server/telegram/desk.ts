// What the bot works with, in the chat that the config names at this moment.
import { folding } from "../alerts/folding.ts";
import { type Run, runsIn } from "../folds/runs.ts";
import { type Workflow, workflowsIn } from "../folds/workflows.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Shop } from "../workers/shop.ts";
import { type History, type Place, type Said, entryAt, historyOf } from "./history.ts";
import type { Extras, Line } from "./line.ts";

export interface Bot {
  line: Line;
  ledger: Ledger;
  /** How a suggested command begins. */
  foreman: string;
  fixture: boolean;
  /** Reads the config and the crews afresh. */
  openShop: () => Promise<Shop>;
  conceal: <T>(value: T) => T;
  /** Tells the terminal. */
  warn: (words: string) => void;
}

export interface State extends History {
  flows: Workflow[];
  runs: Run[];
}

export interface Desk extends Bot, Place {
  read: () => Promise<State>;
  record: (said: Said) => Promise<void>;
  send: (text: string, extras?: Extras) => Promise<number>;
}

/** A desk, while it deals with one update. */
export interface Turn extends Desk {
  /** Who decides: `telegram:<user id>`. */
  by: string;
}

export const deskAt = (bot: Bot, place: Place): Desk => ({
  ...bot,
  ...place,
  read: folding(bot.ledger, (rows) => ({ ...historyOf(rows, place), flows: workflowsIn(rows), runs: runsIn(rows) })),
  record: (said) => bot.ledger.append(entryAt(place, said)),
  send: (text, extras) =>
    bot.line.send(place.chatId, bot.fixture ? `(fixture: these bots are simulated)\n${text}` : text, extras),
});
