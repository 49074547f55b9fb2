import type { State } from "../../server/model/state.ts";
import { html } from "../html.ts";

export const HAT =
  "M6.6 2.6h2.8v5h.9V3.4A5.7 5.7 0 0 1 13.8 9v1.2H2.2V9a5.7 5.7 0 0 1 3.5-5.6v4.2h.9zM.8 11.2h14.4v2.2H.8z";

/** Each state has a shape of its own, so that none is told by colour alone. */
const PATHS = {
  waiting: "M8 1.8 14.2 8 8 14.2 1.8 8zM8 5.3v3M8 10.6v.1",
  stopped: "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM5.5 8h5",
  repeating: "M13.3 7A5.4 5.4 0 0 0 3.4 5M2.7 9a5.4 5.4 0 0 0 9.9 2M3 2v3.3h3.3M13 14v-3.3H9.7",
  quiet: "M13.5 9.6A5.8 5.8 0 1 1 6.4 2.5a4.7 4.7 0 0 0 7.1 7.1z",
  flagged: "M3.5 14.3V2.5H13l-2.2 3.2L13 9H3.5",
  unknown: "M5.2 5.6a2.8 2.8 0 1 1 4.2 2.5C8.5 8.6 8 9.1 8 10.2M8 13.2v.1",
  clear: "M8 3.2a4.8 4.8 0 1 0 0 9.6 4.8 4.8 0 0 0 0-9.6z",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.4 10.4 14 14",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 2v12M8 5.5h4.5M8 8h6M8 10.5h4.5",
  close: "m3.5 3.5 9 9m0-9-9 9",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  tick: "m3 8.5 3.3 3.3L13 4.5",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
} satisfies Record<State, string> & Record<string, string>;

export const icon = (name: keyof typeof PATHS) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
