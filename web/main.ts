import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Card, Detection, Shift } from "../server/model/shift.ts";
import { STATE_WORDS } from "../server/model/state.ts";
import { FIXTURE_WORDS, ageInWords, noCardsInWords } from "../server/text/figures.ts";
import { html } from "./html.ts";
import "./style.css";

function DetectionView({ detection }: { detection: Detection }) {
  return html`<section>
    <h3>${detection.indicator}: ${detection.summary}</h3>
    ${detection.evidence.map(
      ({ speaker, quote, path, line }) =>
        html`<blockquote dir="auto">${speaker}: ${quote}</blockquote>
          <code>${path}:${line}</code>`,
    )}
  </section>`;
}

function CardView({ card, now }: { card: Card; now: string }) {
  return html`<details class="card ${card.state}">
    <summary>
      <b>${card.name}</b> <span>${STATE_WORDS[card.state]} ${ageInWords(card, now)}</span>
      <p>${card.headline}</p>
    </summary>
    ${card.detections.map((detection) => html`<${DetectionView} detection=${detection} />`)}
    <ul>
      ${card.unchecked.map(({ indicator, reason }) => html`<li>${indicator} not checked: ${reason}</li>`)}
    </ul>
  </details>`;
}

function Board() {
  const [shift, setShift] = useState<Shift>();
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    const events = new EventSource("/api/events");
    events.addEventListener("message", (message: MessageEvent<string>) => {
      setShift(JSON.parse(message.data) as Shift);
      setConnected(true);
    });
    events.addEventListener("error", () => setConnected(false));
  }, []);
  if (!shift) return html`<p>Reading the sources…</p>`;
  return html`<main>
    <h1>foreman <small>${shift.shift.key}</small></h1>
    ${!connected && html`<p role="alert">The connection is lost. This is the last that was seen.</p>`}
    ${shift.shift.fixture && html`<p>Fixture data. ${FIXTURE_WORDS}</p>`}
    ${shift.sources.map(({ kind, status, error, fix }) => html`<p>${kind} is ${status}. ${error} ${fix}</p>`)}
    ${shift.cards.length === 0 && html`<p>${noCardsInWords(shift)}</p>`}
    ${shift.cards.map((card) => html`<${CardView} key=${card.id} card=${card} now=${shift.shift.to} />`)}
    <ul>
      ${shift.notes.map(({ summary }) => html`<li>${summary}</li>`)}
    </ul>
  </main>`;
}

render(html`<${Board} />`, document.querySelector("#app") ?? document.body);
