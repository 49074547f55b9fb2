// The tab says how many wait on you, for when the board is not in front.
import { useEffect } from "preact/hooks";
import type { Shift } from "../../server/model/shift.ts";
import { HAT } from "../views/icons.ts";

function iconOf(label: string | undefined, color: string): string {
  const face = label
    ? `<text x="8" y="12.2" font-family="sans-serif" font-size="${label.length > 2 ? 8 : 12}" font-weight="700" text-anchor="middle" fill="#16140f">${label}</text>`
    : `<path d="${HAT}" fill="#f4f1ea" transform="translate(1.6 1.2) scale(.8)"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="${color}"/>${face}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function useTab(live: Shift | undefined, lost: boolean): void {
  const waiting = live?.cards.filter(({ state }) => state === "waiting").length ?? 0;
  const doubt = lost ? "offline" : live?.sources.find(({ status }) => status !== "fresh")?.status;
  const title = [waiting > 0 && `(${waiting}) waiting`, doubt, live?.shift.fixture && "fixture", "foreman"]
    .filter(Boolean)
    .join(" · ");
  const count = waiting > 99 ? "99+" : String(waiting);
  const icon =
    waiting > 0 && !lost ? iconOf(count, "#f5b53f") : doubt ? iconOf("?", "#a9adb5") : iconOf(undefined, "#262a31");
  useEffect(() => {
    document.title = title;
    document.querySelector("link[rel=icon]")?.setAttribute("href", icon);
  }, [title, icon]);
}
