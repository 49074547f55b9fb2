// What concerns the whole board: notes, the night's incidents, and who woke whom.
import type { WakeCount } from "../../server/model/night.ts";
import type { Incident, Note } from "../../server/model/shift.ts";
import { duration } from "../../server/model/time.ts";
import { html } from "../html.ts";
import { IS_SNAPSHOT } from "../state/feed.ts";
import { KEY_HELP } from "../state/keys.ts";
import type { Sight } from "../state/sight.ts";
import { bare, passageView } from "./detail.ts";
import { icon } from "./icons.ts";
import { list, named, prose } from "./parts.ts";

const NOTE_STATES: Partial<Record<Note["indicator"], string>> = {
  "root-blocker": "waiting",
  "all-silent": "stopped",
  "stop-ignored": "repeating",
};

const section = (title: string, count: number | undefined, body: unknown) =>
  html`<section>
    <h2>${title} <span>${count}</span></h2>
    ${body}
  </section>`;

function noteView(note: Note, sight: Sight) {
  return html`<li class="note ${NOTE_STATES[note.indicator] ?? "flagged"}">
    <b>${note.indicator}</b>
    <p>${prose(note.summary)}</p>
    ${
      note.evidence.length > 0 &&
      html`<details>
        <summary>Evidence</summary>
        ${bare(note).map((passage) => passageView(passage, sight))}
      </details>`
    }
  </li>`;
}

/** One that has ended leads to its last moment, when the card still showed it. */
function incidentView(
  { bot, name, indicator, state, summary, from, to, ended }: Incident,
  { clock, link, route }: Sight,
) {
  const lastMoment = new Date(Math.max(Date.parse(from), Date.parse(to) - 1000)).toISOString();
  return html`<li>
    <a
      class="incident ${state} ${ended ? "ended" : ""}"
      href=${link({ bot, at: ended && !IS_SNAPSHOT ? lastMoment : route.at })}
      title=${summary}
    >
      ${icon(state)}${named(name)}<b>${duration(Date.parse(to) - Date.parse(from))}</b>
      <small>${indicator} ${ended ? `fired ${clock(from)} to ${clock(to)}` : `firing since ${clock(from)}`}</small>
    </a>
  </li>`;
}

function wakeView({ cause, by, bot, count }: WakeCount, { shown }: Sight) {
  const waker = { person: "you", other: "routine or other", peer: named(by) }[cause];
  return html`<li class="wake"><span>${waker} → ${named(shown.cardOf.get(bot)?.name)}</span><b>${count}</b></li>`;
}

export function rail(sight: Sight) {
  const { shown, cards } = sight;
  const visible = new Set(cards.map(({ id }) => id));
  // Those that have ended come first, since no card shows them.
  const incidents = shown.incidents
    .filter(({ bot }) => visible.has(bot))
    .toReversed()
    .toSorted((a, b) => Number(b.ended) - Number(a.ended));
  const wakes = shown.night?.wakes.filter(({ bot }) => visible.has(bot)) ?? [];
  const none = html`<p class="nothing">
    ${cards.length < shown.cards.length ? "None among the bots shown." : "None was seen this shift."}
  </p>`;
  return html`<aside class="pane rail" aria-label="The shift" tabindex="0">
    ${
      shown.notes.length > 0 &&
      section(
        "Notes",
        shown.notes.length,
        list("notes", shown.notes, 4, (note) => noteView(note, sight)),
      )
    }
    ${section("Incidents", incidents.length, incidents.length > 0 ? list("rows", incidents, 5, (incident) => incidentView(incident, sight)) : none)}
    ${section("Who woke whom", undefined, wakes.length > 0 ? list("rows", wakes, 6, (wake) => wakeView(wake, sight)) : none)}
    ${section(
      "Limits",
      undefined,
      html`<ul class="limits">
        ${shown.limits.map((limit) => html`<li>${limit}</li>`)}
      </ul>`,
    )}
    <section class="keys">
      <h2>Keys</h2>
      <dl>
        ${KEY_HELP.map(
          ([keys, does]) =>
            html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt>
              <dd>${does}</dd>`,
        )}
      </dl>
    </section>
  </aside>`;
}
