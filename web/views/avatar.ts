import type { Card } from "../../server/model/shift.ts";
import { html } from "../html.ts";

/** Our own drawings of the shapes that the product names, on a grid of 32. */
const SHAPES = new Map(
  Object.entries({
    blob: "M16 3c5-1 7 3 10 5s4 7 2 11-3 9-9 9-7 2-11-2-6-8-4-13 6-9 12-10z",
    pebble: "M3 19C3 11 10 6 18 6s11 6 11 12-6 9-13 9S3 25 3 19z",
    bean: "M10 5c4 0 4 3 8 3 6 0 11 3 11 10s-6 10-12 10S3 23 3 14c0-5 3-9 7-9z",
    egg: "M16 3c6 0 11 9 11 16a11 10 0 0 1-22 0c0-7 5-16 11-16z",
    squircle: "M16 4c10 0 12 2 12 12s-2 12-12 12S4 26 4 16 6 4 16 4z",
    tablet: "M10 4h12a4 4 0 0 1 4 4v16a4 4 0 0 1-4 4H10a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z",
    capsule: "M12 8h8a9 9 0 0 1 0 18h-8a9 9 0 0 1 0-18z",
    cylinder: "M5 8c0-5.5 22-5.5 22 0v16c0 5.5-22 5.5-22 0z",
    hex: "m16 3 11.5 6.5v13L16 29 4.5 22.5v-13z",
    gem: "M9 6h14l6 8-13 15L3 14z",
    crystal: "m16 2 9 8v12l-9 8-9-8V10z",
    wedge: "M16 4l13 23H3z",
    shield: "m16 3 11 4v9c0 7-5 11-11 13C10 27 5 23 5 16V7z",
    dome: "M3 25v-5a13 13 0 0 1 26 0v5z",
    arch: "M5 28V15a11 11 0 0 1 22 0v13h-7a4 4 0 0 0-8 0z",
    cloud: "M9 26a6.5 6.5 0 0 1-1.5-12.8 8.5 8.5 0 0 1 16.7-.4A6.7 6.7 0 0 1 23 26z",
    teardrop: "M16 2c4 6 10.5 10 10.5 17a10.5 10.5 0 0 1-21 0C5.5 12 12 8 16 2z",
    leaf: "M28 4v11c0 8-5 13-13 13H4V17C4 9 9 4 17 4z",
  }),
);

const COLORS = new Map(
  Object.entries({
    black: "#4a4f59",
    brown: "#b58a66",
    red: "#e8837b",
    orange: "#ee9f5c",
    yellow: "#e6c95f",
    green: "#7cbf86",
    cyan: "#68c3d1",
    blue: "#79a5ea",
    violet: "#a994ea",
    magenta: "#dc8bc6",
    gray: "#a4a9b3",
  }),
);

/** A bot whose shape is not known gets its initial, not a shape made up for it. */
export function avatar({ name, state, avatar: { shape = "", color = "" } }: Card) {
  const outline = SHAPES.get(shape);
  const fill = COLORS.get(color) ?? COLORS.get("gray");
  const ink = color === "black" ? "#f4f1ea" : "#1b1d22";
  const y = shape === "wedge" ? 19 : shape === "gem" ? 13 : 15.5;
  const eyes = state === "quiet" ? `M11.5 ${y + 2}h2.5M18 ${y + 2}h2.5` : `M13 ${y}v2.5M19 ${y}v2.5`;
  const face = outline
    ? html`<path d=${eyes} stroke=${ink} />`
    : html`<text x="16" y="21" fill=${ink}>${/[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase()}</text>`;
  return html`<svg class="avatar" viewBox="0 0 32 32" aria-hidden="true">
    <path d=${outline ?? SHAPES.get("squircle")} fill=${fill} stroke=${fill} />
    ${face}
  </svg>`;
}
