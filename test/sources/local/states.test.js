import { describe, expect, test } from "vitest";
import { AGENTS, aside, cardsOf, claude, codex, machine, shiftOf, uuid } from "./logs.js";

/** A card in a line. */
const gistOf = ({ state, working, detections }) =>
  [
    working ? `${state}, working` : state,
    ...detections.map(({ indicator, summary }) => `${indicator}: ${summary}`),
  ].join(" | ");

const CLEAR = /^clear$/;
const WORKING = /^clear, working$/;
const ASK = "Fix the checkout";

describe.for(AGENTS)("a $kind session", (agent) => {
  const { prompt, remark, answer, call, poll, result, question, plan, interrupt, error, retry, injected } = agent;
  const ran = (ago, id, command = "npm test", output = "1 failed") => [
    call(ago, id, command),
    result(ago, id, output, true),
  ];
  const thrice = (step) => [3, 2, 1].map((ago) => step(ago, `c${ago}`));
  const asked = prompt(90, ASK);

  test.for([
    ["ended normally, long ago", [prompt(900, ASK), ran(899, "a"), answer(898, "Done. All tests pass.")], CLEAR],
    ["ended on an announcement", [asked, answer(89, "I'll look into the checkout now.")], CLEAR],
    ["ended on an offer", [asked, answer(89, "Fixed. Let me know if you need anything else.")], CLEAR],
    ["ended, and the program added a note", [asked, answer(89, "Fixed."), injected(60)], CLEAR],
    ["was just asked", [prompt(1, ASK)], WORKING],
    ["never replied", [asked], /^stopped \| stall: No reply to .Fix the checkout/],
    ["was interrupted before it replied", [asked, interrupt(89)], CLEAR],
    ["was interrupted in a tool", [asked, call(89, "a", "npm test"), interrupt(88)], CLEAR],
    ["was interrupted at a question", [asked, question(89, "q", "Which one?"), interrupt(88)], CLEAR],
    ["was interrupted in a loop", [prompt(4, ASK), thrice(ran), interrupt(0.5)], CLEAR],
    ["was interrupted, then asked again", [asked, interrupt(89), prompt(60, "Try again")], /^stopped.*Try again/],
    ["met an API error", [prompt(1, ASK), error(0.5, "API Error: 500")], /^stopped \| stall: .*error.*500/],
    ["met its usage limit", [asked, ran(89, "a"), error(88, "You've hit your usage limit")], /^stopped.*usage limit/],
    ["got past an error", [asked, error(89, "API Error: 500"), prompt(60, "Go on"), answer(59, "Fixed.")], CLEAR],
    ["is retrying", [prompt(4, ASK), thrice(retry)], WORKING],
    ["fell silent in a retry", [prompt(11, ASK), retry(10)], /^stopped.*retry.*Overloaded/],
    ["got past its retries", [prompt(4, ASK), thrice(retry), answer(0.5, "Fixed.")], CLEAR],
    ["is running a tool", [prompt(6, ASK), call(5, "a", "npm test")], WORKING],
    ["has a tool pending for long", [asked, call(89, "a", "npm test")], /^stopped.*running, or waiting.*npm test/],
    [
      "has one of two tools pending",
      [asked, call(89, "a", "make"), ran(89, "b")],
      /^stopped.*running, or waiting.*make/,
    ],
    ["has just had a slow tool return", [asked, call(89, "a", "make"), result(1, "a", "ok")], WORKING],
    ["has had the slower of two return", [asked, call(89, "a", "make"), ran(89, "b"), result(1, "a", "ok")], WORKING],
    ["had a tool fail a while ago", [prompt(11, ASK), ran(10, "a")], WORKING],
    ["fell silent after a tool", [asked, ran(89, "a")], /^stopped.*Nothing since the tool call/],
    ["fell silent after a remark", [asked, remark(89, "The cart is at fault.")], /^stopped.*cart is at fault/],
    [
      "shows a question card",
      [asked, question(89, "q", "Which one?")],
      /^waiting \| waiting-on-human: [^|]*Which one\?.$/,
    ],
    ["had its card answered", [asked, question(89, "q", "Which one?"), result(1, "q", "The first")], WORKING],
    ["asks in words", [asked, answer(89, "Which database should I use?")], /^waiting \| waiting-on-human.*database/],
    [
      "asks in words soon after a card",
      [
        asked,
        question(89, "q", "Which one?"),
        result(88.9, "q", "The first"),
        answer(88.8, "Which database should I use?"),
      ],
      /^waiting.*database/,
    ],
    [
      "asks at the end of a long answer",
      [asked, answer(89, `${"It is fine. ".repeat(900)}Which database should I use?`)],
      /^waiting/,
    ],
    ["asks itself on the way", [prompt(2, ASK), remark(1, "Which file should I use?"), call(1, "a", "ls")], WORKING],
    ["had its words answered", [asked, answer(89, "Which database should I use?"), prompt(1, "Postgres")], WORKING],
    ["proposes a plan", [asked, plan(89, "Rewrite the cart")], /^waiting \| approval-wait: [^|]*Rewrite the cart.$/],
    ["had its plan replied to", [asked, plan(89, "Rewrite the cart"), prompt(1, "Go ahead")], WORKING],
    ["repeats a call", [prompt(4, ASK), thrice(ran)], /^repeating.*loop: Made one tool call 3 times/],
    [
      "repeats a call, with remarks between",
      [prompt(4, ASK), thrice((ago, id) => [remark(ago, "Once more."), ran(ago, id)])],
      /^repeating.*tool call 3 times/,
    ],
    [
      "repeats a call with new results",
      [prompt(4, ASK), thrice((ago, id) => ran(ago, id, "npm test", `${ago} failed`))],
      WORKING,
    ],
    [
      "makes calls that differ late",
      [prompt(4, ASK), thrice((ago, id) => ran(ago, id, `${"x ".repeat(300)}${id}`))],
      WORKING,
    ],
    ["polls", [prompt(4, ASK), thrice((ago, id) => [poll(ago, id), result(ago, id, "running")])], WORKING],
    ["polls from a shell", [prompt(4, ASK), thrice((ago, id) => ran(ago, id, "sleep 60 && gh pr checks"))], WORKING],
    ["came out of a loop", [prompt(4, ASK), thrice(ran), answer(0.5, "The test is flaky.")], CLEAR],
  ])("that %s", ([, rows, expected]) => {
    expect(cardsOf(agent, rows).map(gistOf)).toEqual([expect.stringMatching(expected)]);
  });

  test.for([
    ["keeps its waiting parent at work", [asked, call(89, "a", "delegate")], [ran(1, "s")], WORKING],
    ["stalls with its parent", [asked, call(89, "a", "delegate")], [call(80, "s", "make")], /^stopped.*subagent.*make/],
    ["runs on after its parent's turn", [asked, answer(89, "It is under way.")], [call(1, "s", "make")], WORKING],
    ["was left behind by its parent", [asked, answer(89, "It is under way.")], [call(80, "s", "make")], CLEAR],
    [
      "asks only its parent",
      [asked, answer(80, "Fixed.")],
      [ran(85, "s"), answer(70, "Which file should I use?")],
      CLEAR,
    ],
    ["loops", [prompt(5, ASK), call(4, "a", "delegate")], thrice(ran), /^repeating.*subagent/],
    ["hides no error", [asked, error(89, "API Error: 500")], [ran(1, "s")], /^stopped.*500/],
    ["hides no question card", [asked, question(89, "q", "Which one?")], [ran(1, "s")], /^waiting/],
    [
      "hides no question in words",
      [asked, answer(89, "Which database should I use?")],
      [ran(1, "s"), answer(1, "Ok.")],
      /^waiting/,
    ],
  ])("has one card with a subagent that %s", ([, rows, theirs, expected]) => {
    const cards = cardsOf(agent, rows, agent.subagent([prompt(89, "Look around"), theirs]));
    expect(cards.map(gistOf)).toEqual([expect.stringMatching(expected)]);
  });

  test("whose subagents each make the same call is in no loop", () => {
    const theirs = Object.assign({}, ...[2, 3, 4].map((n) => agent.subagent([ran(1, `s${n}`)], n)));
    expect(cardsOf(agent, [asked, call(89, "a", "delegate")], theirs).map(gistOf)).toEqual(["clear, working"]);
  });

  test("is named by its project and task, and counts each message once", () => {
    const [card] = cardsOf(agent, [
      injected(91),
      asked,
      answer(89, "Fixed."),
      prompt(9, "And the cart"),
      answer(8, "That too."),
    ]);
    expect(card).toMatchObject({
      id: `${agent.kind}-${uuid(1)}`,
      name: `shop: ${ASK}`,
      local: agent.kind,
      headline: "That too.",
    });
    expect(card.measures).toMatchObject({
      sends: 2,
      firstResponseSeconds: 60,
      wakes: { person: 2, peer: 0, other: 0 },
    });
  });

  test("lists what cannot be checked", () => {
    const unchecked = (rows) => cardsOf(agent, rows)[0].unchecked.map(({ indicator }) => indicator);
    const always = [
      "silent-bot",
      "handoff-drop",
      "roster-drift",
      "quota-burn",
      "unverified-claim",
      "vm-collision",
      "silent-routine",
    ];
    expect(unchecked([asked, answer(89, "Done.")])).toEqual(always);
    expect(unchecked([asked, call(89, "a", "make"), ran(89, "b")])).toEqual(always.toSpliced(4, 0, "approval-wait"));
  });

  test("has evidence in the original log, a subagent's too", () => {
    const { open, path, write } = machine(agent, { [agent.file()]: [agent.header(), {}, call(89, "a", "make")] });
    const evidence = () => shiftOf(open()).cards[0].detections[0].evidence;
    expect(evidence()).toMatchObject([{ entry: "a", path, line: 3 }]);
    const [[file, rows]] = Object.entries(agent.subagent([call(80, "s", "ls")]));
    const theirs = write(file, rows);
    expect(evidence()).toMatchObject([{ entry: "s", path: theirs, line: rows.length }]);
  });

  test("replays an earlier moment", () => {
    const rows = [agent.header(), asked, question(89, "q", "Which one?"), result(50, "q", "A"), answer(49, "Fixed.")];
    const source = machine(agent, { [agent.file()]: rows }).open();
    expect([100, 60, 40].map((ago) => shiftOf(source, ago).cards.map(({ state }) => state))).toEqual([
      [],
      ["waiting"],
      ["clear"],
    ]);
  });

  test.for([
    ["was only opened", []],
    ["last worked before the shift", [prompt(2000, ASK), answer(1999, "Fixed.")]],
  ])("that %s has no card", ([, rows]) => {
    expect(cardsOf(agent, rows)).toEqual([]);
  });
});

describe("Claude Code", () => {
  const { prompt, answer, plan, result, call } = claude;
  const done = [prompt(90, ASK), answer(89, "Fixed.")];
  const command = (ago, name) => prompt(ago, `<command-name>${name}</command-name>\n<command-args></command-args>`);

  test.for([
    [
      "its own command asks no work",
      [done, command(60, "/model"), prompt(60, "<local-command-stdout>Set</local-command-stdout>")],
      CLEAR,
    ],
    ["a person's command does", [done, command(60, "/review")], /^stopped.*review/],
    ["leaving ends a turn", [prompt(90, ASK), call(89, "a", "make"), command(60, "/exit")], CLEAR],
    [
      "a shell escape asks no work",
      [done, prompt(60, "<bash-input>ls</bash-input>"), prompt(60, "<bash-stdout>a</bash-stdout>")],
      CLEAR,
    ],
    ["a summary asks no work", [done, prompt(60, "This session is continued.", { isCompactSummary: true })], CLEAR],
    ["an approved plan is work", [prompt(90, ASK), plan(89, "Rewrite it"), result(1, "plan", "Approved")], WORKING],
    ["subagent rows from an earlier session cost no card", [done, aside([call(89, "s", "ls")], 9)], CLEAR],
  ])("%s", ([, rows, expected]) => {
    expect(cardsOf(claude, rows).map(gistOf)).toEqual([expect.stringMatching(expected)]);
  });

  test("a subagent's log beside its parent's is folded in", () => {
    const theirs = { "-home-ada-shop/agent-a1.jsonl": aside([call(1, "s", "ls")]) };
    expect(cardsOf(claude, [prompt(90, ASK), call(89, "a", "delegate")], theirs).map(gistOf)).toEqual([
      "clear, working",
    ]);
  });

  test.for([
    [[{ type: "ai-title", aiTitle: "Checkout" }], "shop: Checkout"],
    [
      [
        { type: "custom-title", customTitle: "Mine" },
        { type: "ai-title", aiTitle: "Checkout" },
      ],
      "shop: Mine",
    ],
    [[{ cwd: "C:\\code\\till\\.claude\\worktrees\\x" }], `till: ${ASK}`],
  ])("%j names it %s", ([rows, name]) => {
    expect(cardsOf(claude, [rows, done])[0].name).toBe(name);
  });
});

describe("Codex", () => {
  const { prompt, event, typed, retry } = codex;

  test.for([
    ["no answer at all", [event(89, "task_complete", { last_agent_message: null })], /^stopped.*no answer at all/],
    ["an error in its last row", [event(89, "task_complete", { error: { message: "Quota" } })], /^stopped.*Quota/],
    ["a retry", [retry(89), event(89, "task_complete")], /^stopped.*error.*Overloaded/],
  ])("a turn that ends with %s has failed", ([, rows, expected]) => {
    expect(gistOf(cardsOf(codex, [prompt(90, ASK), rows])[0])).toMatch(expected);
  });

  test.for([
    ["an image", [typed(1, "<image name=[Image #1]>", "</image>", ASK), event(1, "user_message", { message: ASK })]],
    [
      "an editor's context",
      prompt(1, `# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\n${ASK}\n`),
    ],
  ])("%s is no part of the task", ([, rows]) => {
    expect(cardsOf(codex, rows)[0].name).toBe(`shop: ${ASK}`);
  });

  test("a subagent's subagent is folded in", () => {
    const theirs = { ...codex.subagent([], 2), ...codex.subagent([codex.call(1, "s", "ls")], 3, 2) };
    expect(cardsOf(codex, [prompt(90, ASK), codex.call(89, "a", "delegate")], theirs).map(gistOf)).toEqual([
      "clear, working",
    ]);
  });
});
