import { groupBy } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { Thread } from "../model/observation.ts";
import { MINUTE } from "../model/time.ts";

/** A busy receiver gets its copy late. */
const DELIVERED_WITHIN = 30 * MINUTE;

export interface DirectMessages {
  /** Each message once, by the sender's copy where there is one. */
  all: Event[];
  /** Those of which only one side's copy is held. */
  unpaired: Event[];
}

/** Bots' direct messages. Sender and receiver each keep a copy, and the two share no id. */
export function directMessages(threads: Iterable<Thread>): DirectMessages {
  const direct = [...threads].flatMap(({ events }) => events.filter((event) => event.to && event.author));
  const all: Event[] = [];
  const unpaired: Event[] = [];
  for (const copies of groupBy(direct, ({ author, to, text }) => `${author?.id}\n${to?.id}\n${text}`).values()) {
    const received = copies.filter((event) => event.thread === event.to?.id);
    const alone = (event: Event) => {
      all.push(event);
      unpaired.push(event);
    };
    let next = 0;
    for (const sent of copies.filter((event) => event.thread !== event.to?.id)) {
      const lag = (copy: Event) => (copy.at === null || sent.at === null ? 0 : copy.at - sent.at);
      let copy = received[next];
      for (; copy && lag(copy) < -MINUTE; copy = received[++next]) alone(copy);
      if (copy && lag(copy) <= DELIVERED_WITHIN) {
        all.push(sent);
        next++;
      } else alone(sent);
    }
    received.slice(next).forEach(alone);
  }
  return { all, unpaired };
}
