// Stints as cards: one for each member, and one more for each run that it was at while at another. Pure.
import { summaryOf } from "../../folds/runs.ts";
import { groupBy } from "../../model/collections.ts";
import type { Crew, DeclaredBot } from "../../model/crew.ts";
import type { Event } from "../../model/event.ts";
import { localId } from "../../model/local-run.ts";
import type { Session } from "../../model/observation.ts";
import { plainDeep } from "../../text/plain.ts";
import { settles } from "./stints.ts";
import type { Story } from "./story.ts";

interface Setting {
  crews: Crew[];
  ledger: string;
  readAt: number | null;
}

const CURE = "Check that you may read it, and that this foreman is no older than the one that wrote it.";

/** By each id that its runs may bear. A present name outranks another's earlier one. */
function declarationsIn(crews: Crew[]): Map<string, DeclaredBot> {
  const members = crews.flatMap(({ bots }) => bots).filter(({ local }) => local);
  return new Map([
    ...members.flatMap((bot) => bot.previously.map((name) => [localId(name), bot] as const)),
    ...members.map((bot) => [localId(bot.name), bot] as const),
  ]);
}

/** By the run that a card is named for. The member's own has none, and takes whatever never left the queue. */
function deal(stories: Story[]): Map<string, Story[]> {
  const startOf = ({ stint, events }: Story) => events[0]?.at ?? stint.opened.at;
  let busyUntil = -Infinity;
  return groupBy(
    stories.toSorted((a, b) => startOf(a) - startOf(b)),
    (story) => {
      const { stint, events, until } = story;
      if (events.length === 0) return "";
      if (startOf(story) < busyUntil) return stint.run.run;
      busyUntil = until;
      return "";
    },
  );
}

/** One after another. What closes a stint is left out once the next has begun, where it would close that one too. */
function eventsOf(thread: string, stories: Story[]): Event[] {
  const heard = stories.filter(({ events }) => events.length > 0);
  const author = { id: thread, name: "" };
  return heard
    .flatMap(({ events, closer }, index) =>
      closer && (closer.at ?? 0) <= (heard[index + 1]?.events[0]?.at ?? Infinity) ? [...events, closer] : events,
    )
    .map((event) => ({ ...event, thread, author: event.by === "bot" ? author : undefined }));
}

export function membersOf(stories: Story[], { crews, ledger, readAt }: Setting): Session[] {
  const declarations = declarationsIn(crews);
  const idOf = ({ stint: { member } }: Story) => {
    const declared = declarations.get(member.id);
    return declared ? localId(declared.name) : member.id;
  };
  return [...groupBy(stories, idOf)].flatMap(([member, all]) => {
    const declared = declarations.get(member);
    const name = declared?.name ?? all.at(-1)?.stint.member.name ?? member;
    const agent = declared?.local?.agent ?? all.findLast(({ stint }) => !stint.isCheck)?.stint.run.local.agent;
    return [...deal(all)].map(([run, own]): Session => {
      const id = run ? `${member}/${run}` : member;
      const events = eventsOf(id, own);
      const problem = own.find((story) => story.problem)?.problem;
      // A run is listed once, where its latest stint is.
      const runs = own
        .flatMap(({ stint }) => (stint.isCheck || stint.next ? [] : stint.run))
        .toSorted((a, b) => b.seq - a.seq);
      return {
        agent: {
          id,
          name: run ? `${name} (${run})` : name,
          kind: "bot",
          members: [],
          profile: { title: agent, ...declared?.profile },
          member: { id: member, name, agent, runs: plainDeep(runs.map(summaryOf)) },
          isSpent: run !== "" && own.every(({ stint }) => stint.run.steps.some(settles)),
        },
        thread: { events, path: events.at(-1)?.path ?? ledger, readAt, problem, fix: problem && CURE },
      };
    });
  });
}
