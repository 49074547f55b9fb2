// Where the page's data comes from: the board's routes, or the snapshot in a saved page.
import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardView } from "../../server/model/night.ts";
import type { Route } from "./route.ts";

const saved = document.querySelector("#snapshot")?.textContent;
const SNAPSHOT = saved ? (JSON.parse(saved) as BoardView) : undefined;

export const IS_SNAPSHOT = SNAPSHOT !== undefined;

const RETRY_MS = 1500;
/** The board speaks every 15 seconds. A connection can also die without a word, as when a laptop sleeps. */
const SILENT_MS = 50_000;

/** The present, kept up to date. While the connection is `lost`, it is the last that came. */
export function useLive(): { live: BoardView | undefined; lost: boolean } {
  const [live, setLive] = useState(SNAPSHOT);
  const [lost, setLost] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const after = (ms: number, then: () => void) => {
      clearTimeout(timer);
      timer = setTimeout(then, ms);
    };
    function connect(): void {
      const events = new EventSource("/api/events?night");
      const drop = () => {
        events.close();
        setLost(true);
        after(RETRY_MS, connect);
      };
      events.addEventListener("error", drop);
      events.addEventListener("message", ({ data }: MessageEvent<string>) => {
        setLive(JSON.parse(data) as BoardView);
        setLost(false);
        after(SILENT_MS, drop);
      });
    }
    if (!IS_SNAPSHOT) connect();
  }, []);
  return { live, lost };
}

interface Answer {
  at: string | undefined;
  view: BoardView;
}

/**
 * The board as the route wants it: at an earlier moment, or with a bot's detail. One request is out at a time, and the
 * last answer stands until the next comes. `past` says whether what it gives is an earlier moment.
 */
export function useChosen(live: BoardView, { at, bot }: Route): { view: BoardView; past: boolean } {
  const [answer, setAnswer] = useState<Answer>();
  const wanted = useRef<{ next?: Route; busy?: boolean }>({}).current;
  const needsMore = !IS_SNAPSHOT && Boolean(at ?? bot);

  useEffect(() => {
    async function drain(): Promise<void> {
      wanted.busy = true;
      for (let route = wanted.next; route; route = wanted.next) {
        wanted.next = undefined;
        const query = new URLSearchParams({
          night: "",
          ...(route.at && { at: route.at }),
          ...(route.bot && { bot: route.bot }),
        });
        // A failure shows as the lost connection that it is.
        const view = await fetch(`/api/board?${query.toString()}`)
          .then((response) => (response.ok ? (response.json() as Promise<BoardView>) : undefined))
          .catch(() => undefined);
        if (view) setAnswer({ at: route.at, view });
      }
      wanted.busy = false;
    }
    wanted.next = needsMore ? { at, bot } : undefined;
    if (!needsMore) setAnswer(undefined);
    else if (!wanted.busy) void drain();
  }, [live, at, bot, needsMore, wanted]);

  if (!needsMore || !answer || (answer.at && !at)) return { view: live, past: false };
  return { view: answer.view, past: answer.at !== undefined };
}
