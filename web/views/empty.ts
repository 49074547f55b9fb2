import type { Shift } from "../../server/model/shift.ts";
import { noCardsInWords } from "../../server/text/figures.ts";
import { html } from "../html.ts";
import { prose } from "./parts.ts";

const WAYS = [
  [
    "Open the Grok Bot desktop app",
    "Sign in and leave it running. foreman reads its cache, which needs no login and wakes nothing.",
    "foreman board",
  ],
  ["Or install gbot", "It reads every bot, whether or not the app has opened its chat.", "npm install -g grok-bot-cli"],
  ["Or open a capture", "A folder that someone saved with `foreman capture`.", "foreman board --source capture:DIR"],
  ["Or look around first", "A simulated account, with a bot in every state.", "foreman --demo board"],
] as const;

export function empty(shift: Shift) {
  return html`<main class="empty">
    <h2>${shift.sources.length === 0 ? "Connect a source" : "No bots to show"}</h2>
    <p>${shift.sources.length === 0 ? "foreman found nothing to read on this machine." : noCardsInWords(shift)}</p>
    ${shift.notes.map(({ summary }) => html`<p>${prose(summary)}.</p>`)}
    <ul>
      ${WAYS.map(
        ([title, words, command]) =>
          html`<li>
            <h3>${title}</h3>
            <p>${prose(words)}</p>
            <code>${command}</code>
          </li>`,
      )}
    </ul>
    <p>
      ${prose("Sources are found when the board starts. `foreman doctor` tries each one, and says how to fix what fails.")}
    </p>
  </main>`;
}
