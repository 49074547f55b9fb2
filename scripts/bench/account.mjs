// Seeded accounts of any size, with the mix of a working crew: requests, results, cards, handoffs and routine posts.
import { importSource } from "../support/import-source.mjs";

const { approval, attachment, direct, member, person, says, widget } = await importSource("fixtures/entries.ts");

const THINGS = [
  "the invoice export",
  "the checkout suite",
  "the pricing page",
  "last week’s tickets",
  "the nightly backup",
  "the vendor list",
  "the onboarding email",
  "the search index",
];
const REQUESTS = [
  "Please look at @ and tell me what changed.",
  "Can you check @ before the standup?",
  "Why is @ slower than on Monday?",
  "Summarise @ for me.",
];
const ACKS = ["On it.", "Looking at @ now.", "Sure, I’ll go through @ and report back."];
const RESULTS = [
  "There are # rows in @, and # of them changed since yesterday. Most of the changes come from two customers who moved to the annual plan.",
  "The slow part of @ is one query that takes # ms. It scans the whole table because the filter on region has no index.",
  "Done. I updated @ and all # checks pass. The details are at https://ci.example/run?id=#",
  "I couldn’t reproduce the problem in @. The last # runs look the same as usual, apart from one timeout in `fetchRates()` at 03:12.",
  "Nothing new in @ this hour: # items, none of them urgent. Let me know if you’d like the full list.",
];

export function generateAccount({ bots, entries, now, hours = 30, seed = 1 }) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const line = (list) =>
    pick(list)
      .replace("@", pick(THINGS))
      .replaceAll("#", () => String(Math.floor(random() * 900)));

  const crew = Array.from({ length: bots }, (_, index) => ({ id: `bot-${index}`, name: `Worker ${index}` }));
  const groups = Array.from({ length: Math.floor(bots / 10) }, (_, index) => ({
    id: `group-${index}`,
    name: `Team ${index}`,
    members: crew.slice(index * 10, index * 10 + 5),
  }));
  const threads = Object.fromEntries([...crew, ...groups].map(({ id }) => [id, []]));
  const span = hours * 3_600_000;
  const moment = () => Math.round(now - 600_000 - random() * span);

  for (const bot of crew) {
    const own = threads[bot.id];
    while (own.length < entries) {
      const at = moment();
      const kind = random();
      const peer = pick(crew);
      if (kind < 0.45)
        own.push(person(at, line(REQUESTS)), says(at + 4000, line(ACKS)), says(at + 200_000, line(RESULTS)));
      else if (kind < 0.8 || peer === bot) own.push(says(at, line(RESULTS)));
      else if (kind < 0.85) own.push(widget(at, line(REQUESTS), ["Yes", "No"], { respondedValue: "Yes" }));
      else if (kind < 0.88) own.push(approval(at, "Push the tag", "git push origin v1", "approved"));
      else if (kind < 0.92) own.push(attachment(at, `/workspace/${bot.id}/report-${own.length}.csv`));
      else {
        const { sent, received } = direct(at, bot, peer, line(REQUESTS));
        own.push(sent);
        threads[peer.id].push(received);
      }
    }
  }
  for (const { id, members } of groups) {
    while (threads[id].length < entries) {
      const [at, from, to] = [moment(), pick(members), pick(members)];
      threads[id].push(member(at, from, `@${to.name} ${line(REQUESTS)}`), member(at + 90_000, to, line(RESULTS)));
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
