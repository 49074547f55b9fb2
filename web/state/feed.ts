// Where the page's data comes from: the board's routes, or the snapshot in a saved page.
import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardView } from "../../server/model/night.ts";
import type { Route } from "./route.ts";

const saved = document.querySelector("#snapshot")?.textContent;
const SNAPSHOT = saved ? (JSON.parse(saved) as BoardView) : undefined;

export const IS_SNAPSHOT = SNAPSHOT !== undefined;

const RETRY_MS = 1500;
/** The board speaks at least every 40 seconds. A connection can also die without a word, as when a laptop sleeps. */
const SILENT_MS = 50_000;
/** A browser allows six connections to a host, so a tab that is out of sight only looks in now and then. */
const HIDDEN_MS = 20_000;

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
    let events: EventSource | undefined;
    function connect(): void {
      clearTimeout(timer);
      events?.close();
      events = new EventSource("/api/events?night");
      const drop = () => {
        events?.close();
        setLost(true);
        after(RETRY_MS, connect);
      };
      events.addEventListener("error", drop);
      events.addEventListener("message", ({ data }: MessageEvent<string>) => {
        setLive(JSON.parse(data) as BoardView);
        setLost(false);
        if (document.hidden) events?.close();
        after(document.hidden ? HIDDEN_MS : SILENT_MS, document.hidden ? connect : drop);
      });
    }
    if (IS_SNAPSHOT) return;
    connect();
    document.addEventListener("visibilitychange", connect);
  }, []);
  return { live, lost };
}

export interface Chosen {
  view: BoardView;
  /** It is an earlier moment. */
  past: boolean;
  /** The moment that the route wants is not the one in `view`, as yet or at all. */
  pending: boolean;
}

interface Answer {
  at: string | undefined;
  view: BoardView;
}

/**
 * The board as the route wants it: at an earlier moment, or with a bot's detail. One request is out at a time, and the
 * last answer stands until the next comes.
 */
export function useChosen(live: BoardView, { at: linked, bot }: Route): Chosen {
  // A link may outlive its moment, and the page shows only this shift.
  const at = linked && linked < live.shift.from ? live.shift.from : linked;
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

  const pending = !IS_SNAPSHOT && at !== undefined && answer?.at !== at;
  if (!needsMore || !answer || (answer.at && !at)) return { view: live, past: false, pending };
  return { view: answer.view, past: answer.at !== undefined, pending };
}
