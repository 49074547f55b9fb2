import { peersOf } from "../activity/calls.ts";
import { pathsIn } from "../activity/paths.ts";
import { type Bot, type Scene, nameOf } from "../activity/scene.ts";
import { type Turn, turnsOf } from "../activity/turns.ts";
import { groupBy, once } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Finding, type Indicator, coalesce } from "./indicator.ts";

interface Naming {
  path: string;
  bot: Bot;
  event: Event;
}

const NAMED_AT_MOST = 4;
const pathsOf = once((event: Event) => (event.onLocalMachine ? [] : pathsIn(event.text)));

/** Whom a turn is for. A file or a path often comes in a bubble of its own, beside the one that names the receiver. */
const receiversIn = once((bot: Bot) =>
  once(({ events }: Turn): Set<string> => {
    const { audiences, agents } = bot.scene;
    const receivers = (event: Event) =>
      (audiences.get(event)?.everyone && agents.get(event.thread)?.members) || peersOf(bot, event);
    return new Set(events.flatMap(receivers));
  }),
);

/** Bots that handed a path to each other, however long ago, work on it as one party. Gives each bot's party. */
function partiesOf(namings: Naming[]): (id: string) => string {
  const joined = new Map<string, string>();
  const partyOf = (id: string): string => {
    let party = id;
    for (let next = joined.get(party); next !== undefined; next = joined.get(party)) party = next;
    if (party !== id) joined.set(id, party);
    return party;
  };
  for (const { bot, event } of namings) {
    const turn = turnsOf(bot).get(event);
    for (const peer of turn ? receiversIn(bot)(turn) : []) {
      if (partyOf(peer) !== partyOf(bot.id)) joined.set(partyOf(peer), partyOf(bot.id));
    }
  }
  return partyOf;
}

function collisionsOn(scene: Scene, path: string, namings: Naming[]): (Finding & { bot: string })[] {
  const partyOf = partiesOf(namings);
  const recent = namings.filter(({ event }) => (event.at ?? 0) >= scene.from);
  const firsts = [...groupBy(recent, ({ bot }) => bot.id).values()]
    .flatMap((own) => own.slice(0, 1))
    .toSorted((a, b) => (a.event.at ?? 0) - (b.event.at ?? 0));
  const parties = groupBy(firsts, ({ bot }) => partyOf(bot.id));
  const rivals = new Map(
    [...parties.keys()].slice(0, NAMED_AT_MOST + 1).map((party) => [party, parties.get(party) ?? []]),
  );
  return firsts.flatMap(({ bot, event }) => {
    const party = partyOf(bot.id);
    const others = [...rivals]
      .flatMap(([key, members]) => (key === party ? [] : members.slice(0, NAMED_AT_MOST)))
      .slice(0, NAMED_AT_MOST);
    const [first] = others;
    if (!first) return [];
    const unnamed = firsts.length - (parties.get(party)?.length ?? 0) - others.length;
    const names =
      others.map((other) => nameOf(scene, other.bot.id)).join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
    const since = Math.max(event.at ?? 0, first.event.at ?? 0);
    const summary = `Named ${oneLine(plain(path), 200)}, as did ${names}`;
    return {
      bot: bot.id,
      state: "flagged",
      summary,
      since,
      events: [event, ...others.map((other) => other.event)],
      focus: path,
    };
  });
}

const collisionsIn = once((scene: Scene) => {
  const namings = [...scene.bots.values()].flatMap((bot) =>
    bot.activity.flatMap((event) => pathsOf(event).map((path): Naming => ({ path, bot, event }))),
  );
  const shared = [...groupBy(namings, ({ path }) => path)].filter(([, named]) => named.length > 1);
  return groupBy(
    shared.flatMap(([path, named]) => collisionsOn(scene, path, named)),
    ({ bot }) => bot,
  );
});

export const vmCollision: Indicator = {
  id: "vm-collision",
  gives: "flagged, on both",
  firesWhen:
    "Two hosted bots named one path on the shared computer this shift, in a message or an attachment's `file:` URL.",
  silentOn: "A bare root such as `/workspace`; a web URL; a path that one handed to the other.",
  notLocal: "a local session is not on the shared computer",
  notMember: "each local run has a worktree of its own",
  doesNotProve: "that either one wrote there",
  whatToDo: "Check that file. All bots share one disk, so give each a folder of its own.",
  check: (bot) =>
    coalesce((collisionsIn(bot.scene).get(bot.id) ?? []).toSorted((a, b) => (a.since ?? 0) - (b.since ?? 0))),
};
