// The page draws a Shift and decides nothing.
import { render } from "preact";
import type { BoardView } from "../server/model/night.ts";
import { html } from "./html.ts";
import { useChosen, useLive } from "./state/feed.ts";
import { useKeys } from "./state/keys.ts";
import { useRoute } from "./state/route.ts";
import { sightOf } from "./state/sight.ts";
import { useTab } from "./state/tab.ts";
import { restoreTheme } from "./state/theme.ts";
import "./styles/index.css";
import { Cards } from "./views/cards.ts";
import { Detail } from "./views/detail.ts";
import { empty } from "./views/empty.ts";
import { brand, header } from "./views/header.ts";
import { rail } from "./views/rail.ts";
import { Timeline } from "./views/timeline.ts";

function Board({ live, lost }: { live: BoardView; lost: boolean }) {
  const [route, go] = useRoute();
  const sight = sightOf({ live, lost }, useChosen(live, route), route, go);
  useKeys(sight);
  const moods = [lost && "lost", sight.past && "past", sight.pending && "pending", route.bot && "opened"]
    .filter(Boolean)
    .join(" ");
  return html`<div class="shell ${moods}">
    ${header(sight)}
    ${
      live.cards.length === 0
        ? empty(live)
        : html`<main class="board">
            <${Cards} sight=${sight} />${route.bot ? html`<${Detail} sight=${sight} />` : rail(sight)}<${Timeline}
              sight=${sight}
            />
          </main>`
    }
  </div>`;
}

function App() {
  const { live, lost } = useLive();
  useTab(live, lost);
  if (live) return html`<${Board} live=${live} lost=${lost} />`;
  return html`<main class="loading">
    ${brand()}
    <p role="status">${lost ? "Connection lost. Reconnecting…" : "Reading the sources…"}</p>
  </main>`;
}

restoreTheme();
render(html`<${App} />`, document.querySelector("#app") ?? document.body);
