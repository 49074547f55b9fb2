// Seeded accounts of any size, with the mix of a working crew: requests, results, cards, handoffs and routine posts.
import { importSource } from "../support/import-source.mjs";
import { ENGLISH } from "./prose.mjs";

const { approval, attachment, direct, member, person, says, widget } = await importSource("fixtures/entries.ts");

const CHOICE = /\(([^()]+)\)/g;

/** Each bot speaks one of `languages`, in results of up to `paragraphs`. There is a group for every `groupEvery` bots. */
export function generateAccount({
  bots,
  entries,
  now,
  hours = 30,
  seed = 1,
  languages = [ENGLISH],
  paragraphs = 1,
  groupEvery = 10,
}) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const line = (prose, kind) =>
    pick(prose[kind])
      .replaceAll("@", () => pick(prose.things).replace(CHOICE, choose))
      .replace(CHOICE, choose)
      .replaceAll("#", () => String(Math.floor(random() * 900)));
  const choose = (_, choices) => pick(choices.split("|"));
  const voiceOf = (index) => {
    const prose = languages[index % languages.length];
    return {
      request: () => line(prose, "requests"),
      ack: () => line(prose, "acks"),
      result: () => Array.from({ length: Math.ceil(random() * paragraphs) }, () => line(prose, "results")).join("\n\n"),
    };
  };

  const crew = Array.from({ length: bots }, (_, index) => ({ id: `bot-${index}`, name: `Worker ${index}` }));
  const groups = Array.from({ length: Math.floor(bots / groupEvery) }, (_, index) => ({
    id: `group-${index}`,
    name: `Team ${index}`,
    members: crew.slice(index * groupEvery, index * groupEvery + 5),
  }));
  const threads = Object.fromEntries([...crew, ...groups].map(({ id }) => [id, []]));
  const span = hours * 3_600_000;
  const moment = () => Math.round(now - 600_000 - random() * span);

  for (const [index, bot] of crew.entries()) {
    const { request, ack, result } = voiceOf(index);
    const own = threads[bot.id];
    while (own.length < entries) {
      const at = moment();
      const kind = random();
      const peer = pick(crew);
      if (kind < 0.45) own.push(person(at, request()), says(at + 4000, ack()), says(at + 200_000, result()));
      else if (kind < 0.8 || peer === bot) own.push(says(at, result()));
      else if (kind < 0.85) own.push(widget(at, request(), ["Yes", "No"], { respondedValue: "Yes" }));
      else if (kind < 0.88) own.push(approval(at, "Push the tag", "git push origin v1", "approved"));
      else if (kind < 0.92) own.push(attachment(at, `/workspace/${bot.id}/report-${own.length}.csv`));
      else {
        const { sent, received } = direct(at, bot, peer, request());
        own.push(sent);
        threads[peer.id].push(received);
      }
    }
  }
  for (const [index, { id, members }] of groups.entries()) {
    const { request, result } = voiceOf(index);
    while (threads[id].length < entries) {
      const [at, from, to] = [moment(), pick(members), pick(members)];
      threads[id].push(member(at, from, `@${to.name} ${request()}`), member(at + 90_000, to, result()));
    }
  }
  for (const [id, thread] of Object.entries(threads)) {
    const newest = thread.toSorted((a, b) => a.timestampMs - b.timestampMs).slice(-entries);
    threads[id] = newest.map((entry, index) => ({ ...entry, id: `t${index}` }));
  }
  const agents = [
    ...crew.map((bot) => ({ ...bot, isGroup: false, memberIds: [] })),
    ...groups.map(({ id, name, members }) => ({ id, name, isGroup: true, memberIds: members.map((bot) => bot.id) })),
  ];
  return { version: 1, dialect: "0.2", faults: [], agents, threads };
}
