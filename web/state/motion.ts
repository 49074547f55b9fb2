import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const GLIDE = { duration: 380, easing: "cubic-bezier(.2,.8,.2,1)" };

const placesIn = (list: HTMLElement | null) =>
  new Map([...(list?.children ?? [])].map((item) => [item, item.getBoundingClientRect()]));

/** When `order` changes, each item of the list glides from where it was to its new rank, unless reduced motion is set. */
export function useGlide(list: RefObject<HTMLElement | null>, order: string): void {
  const last = useRef(order);
  const moves = last.current !== order && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  // Read while rendering, which is the last moment at which the items are still in their old places.
  const before = moves ? placesIn(list.current) : undefined;
  useLayoutEffect(() => {
    last.current = order;
    if (!before) return;
    for (const item of before.keys()) item.getAnimations().forEach((animation) => animation.cancel());
    for (const [item, to] of placesIn(list.current)) {
      const from = before.get(item);
      const inSight = from && [from, to].some(({ top, bottom }) => bottom > 0 && top < innerHeight);
      if (inSight && (from.x !== to.x || from.y !== to.y))
        item.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, GLIDE);
    }
  });
}
