// What the viewer has chosen lives in the address, so that any view of the board is a link.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { STATES } from "../../server/model/state.ts";

const KEYS = ["bot", "at", "state", "crew", "q"] as const;

export type Route = Partial<Record<(typeof KEYS)[number], string>>;

function read(): Route {
  const params = new URLSearchParams(location.hash.slice(1));
  const route: Route = Object.fromEntries(KEYS.map((key) => [key, params.get(key) || undefined]));
  return {
    ...route,
    state: STATES.find((state) => state === route.state?.toLowerCase()),
    at: Number.isNaN(Date.parse(route.at ?? "")) ? undefined : new Date(route.at ?? "").toISOString(),
  };
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(KEYS.flatMap((key) => (route[key] ? [[key, route[key]]] : []))).toString()}`;
}

/** Browsers limit how often the address may change, and a drag changes it many times a second. */
const SETTLE_MS = 120;

export function useRoute(): [Route, (change: Route) => void] {
  const [route, setRoute] = useState(read);
  useEffect(() => addEventListener("hashchange", () => setRoute(read())), []);
  useLayoutEffect(() => {
    const link = linkTo(route);
    const timer = setTimeout(() => link !== linkTo(read()) && history.replaceState(null, "", link), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [route]);
  const go = (change: Route) =>
    setRoute((current) => {
      const next = { ...current, ...change };
      // Opening or closing a card is a step that Back undoes. Filters and drags only amend the step that they are in.
      if (Boolean(next.bot) !== Boolean(current.bot)) history.pushState(null, "", linkTo(next));
      return next;
    });
  return [route, go];
}
