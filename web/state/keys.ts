import { useEffect, useRef } from "preact/hooks";
import { IS_SNAPSHOT } from "./feed.ts";
import { NO_FILTERS, type Sight } from "./sight.ts";

export const KEY_HELP = [
  ["j k", "next and previous card, as do the arrows"],
  ["Enter", "open the card"],
  ["Esc", "close it; then back to now; then clear the filters"],
  ["/", "search"],
  ...(IS_SNAPSHOT ? [] : [["[ ]", "earlier and later"] as const]),
] as const;

const STEP = 1 / 96;

const cardElements = () => [...document.querySelectorAll<HTMLElement>(".card")];

const focusCard = (id: string | undefined): void =>
  cardElements()
    .find(({ dataset }) => dataset.id === id)
    ?.focus();

/** Moves the board to a fraction of the shift. Its end is the present. */
export function travel({ live, go }: Sight, fraction: number): void {
  const [from, to] = [Date.parse(live.shift.from), Date.parse(live.shift.to)];
  const at = Math.round((from + Math.max(0, fraction) * (to - from)) / 1000) * 1000;
  if (!IS_SNAPSHOT) go({ at: fraction > 0.9995 ? undefined : new Date(at).toISOString() });
}

export const fractionOf = ({ live, route }: Sight): number =>
  route.at && !IS_SNAPSHOT ? live.percent(route.at) / 100 : 1;

function move({ route, go }: Sight, by: number, rows = false): void {
  const cards = cardElements();
  const focused = cards.findIndex((card) => card === document.activeElement);
  const current = route.bot ? cards.findIndex(({ dataset }) => dataset.id === route.bot) : focused;
  const list = cards[0]?.closest("ul");
  const columns = rows && list ? getComputedStyle(list).gridTemplateColumns.split(" ").length : 1;
  const next = current < 0 ? cards[0] : cards[Math.min(cards.length - 1, Math.max(0, current + by * columns))];
  // With a card open, the focus stays in its detail.
  if (route.bot && next) go({ bot: next.dataset.id });
  else next?.focus();
}

export function closeCard({ route, go }: Sight): void {
  go({ bot: undefined });
  // Behind a pane that fills the window the cards are out of reach until it has gone.
  requestAnimationFrame(() => focusCard(route.bot));
}

function back(sight: Sight): void {
  const { route, go } = sight;
  if (route.bot) closeCard(sight);
  else go(route.at ? { at: undefined } : NO_FILTERS);
}

function actionOf(sight: Sight, { key, target }: KeyboardEvent): (() => void) | undefined {
  const within = (selector: string) => target instanceof Element && target.matches(selector);
  if (within("[type=search]"))
    return key === "Enter" || key === "ArrowDown"
      ? () => cardElements()[0]?.focus()
      : key === "Escape" && !sight.route.q
        ? () => (target as HTMLElement).blur()
        : undefined;
  if (within("select")) return undefined;
  // Elsewhere the arrows scroll a pane or move the slider.
  const arrows: Record<string, () => void> = within("body, .card")
    ? {
        ArrowRight: () => move(sight, 1),
        ArrowLeft: () => move(sight, -1),
        ArrowDown: () => move(sight, 1, true),
        ArrowUp: () => move(sight, -1, true),
      }
    : {};
  const actions: Record<string, () => void> = {
    ...arrows,
    j: () => move(sight, 1),
    k: () => move(sight, -1),
    Escape: () => back(sight),
    "/": () => document.querySelector<HTMLElement>("[type=search]")?.focus(),
    "[": () => travel(sight, fractionOf(sight) - STEP),
    "]": () => travel(sight, fractionOf(sight) + STEP),
  };
  return actions[key];
}

export function useKeys(sight: Sight): void {
  const latest = useRef(sight);
  latest.current = sight;
  useEffect(() => {
    addEventListener("keydown", (event) => {
      // Many keyboards need Alt, or Ctrl with Alt, for a bracket.
      const modified = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && event.key.length > 1);
      const action = modified || event.isComposing ? undefined : actionOf(latest.current, event);
      if (action) event.preventDefault();
      action?.();
    });
  }, []);
}
