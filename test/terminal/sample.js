const NOW = Date.parse("2027-01-09T06:00:00Z");

const ago = (minutes) => new Date(NOW - minutes * 60_000).toISOString();

const UNKNOWN = { stepsPerTask: null, firstResponseSeconds: null, sends: null, wakes: null, partial: false };
const KNOWN = {
  stepsPerTask: 3,
  firstResponseSeconds: 4,
  sends: 12,
  wakes: { person: 2, peer: 9, other: 1 },
  partial: false,
};

export const line = (speaker, minutes, quote, number = 41) => ({
  entry: `t${number}`,
  at: ago(minutes),
  speaker,
  quote,
  path: "/home/op/crew/data/transcripts/b-7f3a.jsonl",
  line: number,
});

export const detection = (indicator, state, summary, evidence, more) => ({
  indicator,
  state,
  summary,
  since: evidence[0].at,
  evidence,
  ...more,
});

export const card = (name, detections = [], more = {}) => ({
  id: `id-${name}`,
  name,
  avatar: {},
  state: detections[0]?.state ?? "clear",
  since: detections[0]?.since ?? null,
  working: false,
  headline: detections[0]?.summary ?? "Posted the digest: 14 new issues, 3 closed, and nothing that needs you today.",
  lastActiveAt: ago(125),
  detections,
  unchecked: [{ indicator: "quota-burn", reason: "no agent_budget declared" }],
  measures: KNOWN,
  runs: [],
  ...more,
});

export const incident = (name, indicator, state, from, to, summary) => ({
  bot: `id-${name}`,
  name,
  indicator,
  state,
  summary,
  from: ago(from),
  to: ago(to),
  ended: to > 0,
});

export const shiftOf = (more) => ({
  version: 1,
  shift: { key: "2027-01-09T07:00-24h", from: ago(1440), to: ago(0), fixture: false, timezone: "Europe/Berlin" },
  sources: [{ kind: "gbot", status: "fresh", observedAt: ago(1) }],
  cards: [],
  notes: [],
  incidents: [],
  indicators: [
    { id: "stall", doesNotProve: "a hang: it may be slow" },
    { id: "loop", doesNotProve: "that nothing was gained" },
    { id: "vm-collision", doesNotProve: "that either one wrote there" },
  ],
  limits: ["foreman counts messages, and never tokens or cost."],
  usage_is_incomplete: true,
  ...more,
});

const QUESTION = "Which region should the new cluster go in?";
const RETRY = "The export failed with a 502. Retrying.";
const REQUEST =
  "请把第三季度的报告翻译成英文，并在明天早上之前发给财务团队审核，谢谢你的帮助 🙏\nKeep the tables as they are.";

/** A night with a bot in every state. */
export const night = shiftOf({
  sources: [
    { kind: "gbot", status: "stale", observedAt: ago(45), error: "gbot is not logged in.", fix: "Run gbot login." },
    { kind: "app", status: "fresh", observedAt: ago(1) },
  ],
  cards: [
    card(
      "Scout",
      [
        detection("waiting-on-human", "waiting", `Asked: ${QUESTION}`, [line("Scout", 485, QUESTION)]),
        detection(
          "approval-wait",
          "waiting",
          "Wants approval to run a command",
          [line("Scout", 12, "terraform apply", 44)],
          {
            expiresAt: ago(-18),
          },
        ),
      ],
      { title: "Research lead" },
    ),
    card("翻訳ボット 👩‍💻", [detection("stall", "stopped", "No reply to your request", [line("you", 190, REQUEST)])], {
      asOf: ago(45),
      blockedBy: "id-Scout",
      measures: { ...KNOWN, stepsPerTask: null, partial: true },
    }),
    card(
      "Exporter",
      [
        detection(
          "loop",
          "repeating",
          "Said the same 5 times",
          [50, 40, 30, 20, 10].map((at) => line("Exporter", at, RETRY, 100 - at)),
        ),
      ],
      { working: true },
    ),
    card("Archivist", [
      detection("silent-bot", "quiet", "Its thread is empty", [
        { ...line("Archivist", 0, "", 1), entry: null, at: null },
      ]),
    ]),
    card("Builder", [
      detection("unverified-claim", "flagged", "Said that work is done", [line("Builder", 70, "Deployed.")]),
    ]),
    card("Ghost", [], {
      state: "unknown",
      headline: "Its thread could not be read: gbot timed out.",
      measures: UNKNOWN,
      unchecked: ["stall", "loop"].map((indicator) => ({ indicator, reason: "the thread could not be read" })),
    }),
    card("Digest"),
    card("A bot with a very long name that goes on and on and on", [], { working: true }),
    card("秘書", [], { asOf: ago(45), measures: UNKNOWN }),
  ],
  notes: [
    { indicator: "roster-drift", summary: "checker is declared, and is not on the account.", bots: [], evidence: [] },
  ],
  incidents: [
    incident("Digest", "stall", "stopped", 700, 660, "No reply to your request"),
    incident("Scout", "waiting-on-human", "waiting", 485, 0, `Asked: ${QUESTION}`),
    incident("Digest", "stall", "stopped", 300, 280, "A tool call did not return"),
    incident("Exporter", "loop", "repeating", 30, 0, "Said the same 5 times"),
  ],
});
