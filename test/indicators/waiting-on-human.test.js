import {
  entry,
  you,
  sent,
  said,
  by,
  post,
  file,
  notice,
  question,
  approval,
  order,
  result,
  calm,
  dm,
  room,
  tables,
} from "../support/night.js";

const ask = (ago, more) => said(ago, "Which supplier should I order from?", more);
const CARDS = [
  {
    name: "a question",
    message: { type: "widget" },
    closings: [{ respondedValue: "" }, { widgetDismissed: true }, { widgetSkipped: true }],
  },
  {
    name: "a form",
    message: { type: "user-form" },
    closings: [{ formResolution: "submitted" }, { formResolution: { status: "cancelled" } }],
  },
  { name: "a secret", message: { type: "secret-request" }, closings: [{ secretProvided: true }] },
  { name: "a credential", message: { type: "credential-request" }, closings: [{ credentialResolution: "provided" }] },
  {
    name: "a takeover",
    message: { type: "text", content: "A captcha." },
    fields: { boxRequestId: "b" },
    closings: [{ boxResolution: "completed" }],
  },
];

tables("waiting-on-human", "waiting", {
  quiet: [
    ...CARDS.flatMap(({ name, message, fields, closings }) => [
      ...closings.map((closing) => [
        `${name} with ${JSON.stringify(closing)}`,
        [sent(9, message, { ...fields, ...closing })],
      ]),
      [`${name} and a later message`, [sent(9, message, fields), you(5, "Leave it.")]],
    ]),
    ["a later message", [ask(90), you(5, "Acme")]],
    ["a later message, with no timestamps", [ask(null), you(null, "Acme")]],
    ["a later message in the group", room([ask(90, by("Ada")), you(5, "Acme")])],
    ["a group's question answered in its own thread", room([ask(90, by("Ada"))], { Ada: [you(5, "Acme")] })],
    ["a question that it went on from", [ask(90), said(85, "Acme is the only one with stock, so I chose it.")]],
    [
      "a question that the same request went on from",
      [ask(200, { requestId: "r" }), said(60, "Done.", { requestId: "r" })],
    ],
    ...["I’ve ordered them from Acme.", "Checking the stock at Acme now.", "Going with Acme."].map((text) => [
      text,
      [ask(90), said(88, "For context, Acme is cheaper."), said(80, text)],
    ]),
    ["a file in the same stretch", [ask(90), file(80, "/workspace/order.pdf")]],
    ["a question asked anew by a card, and answered", [ask(300), question(100, { respondedValue: "Acme" })]],
    ["an upload", [said(90, "Could you upload the list?"), entry(60, { kind: "user-attachment" })]],
    [
      "a question taken back after a routine post",
      [ask(300), said(200, "We hold 62 mugs."), said(60, "Never mind, I found it.")],
    ],
    ["words that lead up to an answered card", [ask(9.1), question(9, { respondedValue: "Acme" })]],
    ["a question still streaming", [ask(2, { streaming: true })]],
    ...["Let me know if you need anything else.", "Want me to chart it too?"].map((text) => [
      text,
      [said(90, `We hold 62 mugs. ${text}`)],
    ]),
    ["a mark in code", [said(90, "The query is:\n```\nSELECT * FROM mugs WHERE id = ?\n```")]],
    ["a mark in a URL", [said(90, "The list is at https://shop.example/mugs?colour=blue")]],
    ["a question to a member", room([post("Ada", 9, "@Bo which supplier should I use?")])],
    ["a question that ends in a member's name", room([post("Ada", 9, "Which supplier should I use, @Bo?")])],
    ["a question to a member with no @", room([post("Ada", 9, "Bo, which supplier should I use?")])],
    ["a question to everyone", room([post("Ada", 9, "@everyone which supplier should I use?")])],
    [
      "a direct question",
      { Ada: calm(), Bo: calm() },
      { direct: [dm("Ada", "Bo", 9, "Which supplier should I use?")] },
    ],
    [
      "a question that its partner answered",
      room([post("Bo", 60, "@Ada please order mugs."), ask(59, by("Ada")), post("Bo", 50, "Acme.")]),
    ],
    ["an approval, which has its own indicator", [approval(9, "pending")]],
  ],
  firing: [
    ...CARDS.flatMap(({ name, message, fields }) => [
      [name, [sent(9, message, fields)], { since: 9 }],
      [`${name} in a group`, room([sent(9, message, { ...fields, ...by("Ada") })])],
    ]),
    ["a card and later posts", [question(90), result(85), notice(3)]],
    ["a card and a person's message in another chat", room([you(5, "@Ada thanks")], { Ada: [question(90)] })],
    ["a question", [order(91), ask(90)], { summary: "Which supplier" }],
    ["a question weeks old", [ask(40_000)]],
    ["a question with no timestamps", [order(null), ask(null)]],
    ...["I need the portal password to continue.", "Please confirm the amount before I pay."].map((text) => [
      text,
      [said(90, text)],
    ]),
    ["a question in the middle of a turn", [result(90), ask(89.9), file(89.8, "/workspace/quotes.pdf")]],
    ...[
      "I still need that to go on.",
      "For context, I’ve updated the price list.",
      "Hourly digest: no new mentions.",
      "Meanwhile, I’m checking the stock.",
    ].map((text) => [text, [ask(90), said(85, text)], { since: 90 }]),
    ["work on the side that gets done", [ask(90), said(88, "In the meantime I’ll count the mugs."), said(80, "Done.")]],
    ["a remark for the same request", [ask(90, { requestId: "r" }), result(88, { requestId: "r" })]],
    ["a claim on a later occasion", [ask(300), said(60, "Backup finished.")]],
    [
      "an interval routine's claim",
      [ask(90), said(75, "Backup finished.")],
      { crew: { Ada: { routines: ["@every 15m"] } } },
    ],
    ["a question put afresh", [ask(90), said(85, "Or should I order plates?")], { since: 85, summary: "plates" }],
    ["another question hours later", [ask(300), said(85, "Should I order plates?")], { since: 300, summary: "1 more" }],
    ["an upload that came first", [entry(95, { kind: "user-attachment" }), ask(90)]],
    ["a call that may have been missed", [ask(90), entry(60, { kind: "voice-call" })]],
    ...[
      "The draft is ready for your approval.",
      "Holding off until I hear from you.",
      "I won’t send it until I have your go-ahead.",
    ].map((text) => [text, [order(91), said(90, text)]]),
    ["a later routine post", [ask(300), said(60, "We hold 62 mugs.")], { since: 300 }],
    [
      "a declared routine's post soon after",
      [ask(65), said(58, "We hold 62 mugs.")],
      { crew: { Ada: { routines: ["0 * * * *"] } } },
    ],
    ["a post for another request soon after", [ask(65, { requestId: "a" }), result(58, { requestId: "b" })]],
    ["a peer's later message", { Ada: [ask(90)], Bo: calm() }, { direct: [dm("Bo", "Ada", 9, "Thanks!")] }],
    ["its own later post elsewhere", room([result(85, by("Ada"))], { Ada: [ask(90)] })],
    ["a person's remark to a whole group", room([you(5, "Good morning")], { Ada: [ask(90)] })],
    ["a question in a group, and its own pass", room([order(91), ask(90, by("Ada")), post("Ada", 85, "(pass)")])],
    [
      "a question in a group where others talk on",
      room([order(92), result(91, by("Bo")), ask(90, by("Ada")), post("Bo", 88, "We hold 62 plates.")]),
    ],
    [
      "a partner that only passes",
      room([post("Bo", 60, "@Ada please order mugs."), ask(59, by("Ada")), post("Bo", 58, "(pass)")]),
    ],
    [
      "a partner's post hours later",
      room([post("Bo", 200, "@Ada please order mugs."), ask(199, by("Ada")), post("Bo", 20, "We hold 62 plates.")]),
    ],
    ["a question about a member", room([post("Ada", 9, "Should I send the list to @Bo?")])],
    [
      "a question after news of a member",
      room([post("Ada", 9, "@Bo has checked the quotes. Which supplier should I order from?")]),
    ],
    ["a question in a group, with its own thread unread", room([ask(9, by("Ada"))], { Ada: null })],
  ],
});
