import { timeAt, you, said, post, order, result, calm, dm, room, tables } from "../support/night.js";

const told = (text) => [text, [order(91), said(90, text)]];
const done = "Done. The invoices are fixed.";
const approved = (through, bot = "Ada") => ({
  records: { approvals: [{ bot, through: timeAt(through), at: timeAt(10) }] },
});

tables("unverified-claim", "flagged", {
  quiet: [
    ...[
      "It will be done by noon.",
      "Once it is finished I’ll send it over.",
      "It isn’t finished yet.",
      "Nothing is fixed so far.",
      "Is the stocktake done?",
    ].map(told),
    ["a claim that a checker approved", [said(90, done)], approved(90)],
    ["an earlier shift", [said(1441, done)]],
    ["a person's words", [...calm(), you(5, done)]],
    ["a reply still streaming", [said(2, done, { streaming: true })]],
    ["a crew that ignores it", [said(90, done)], { crew: { Ada: { ignore: ["unverified-claim"] } } }],
  ],
  firing: [
    ...[done, "I’ve finished the stocktake.", "All set, the invoices have been resent."].map(told),
    ["a claim after what was approved", [said(90, done), said(20, done)], { ...approved(60), since: 20 }],
    ["another bot's approval", [said(90, done)], approved(60, "Bo")],
    ["the start of the shift", [said(1440, done)]],
    ["thanks and other talk since", [said(90, done), you(80, "Thanks!"), result(20)]],
    ["two claims", [said(90, done), said(20, "Finished the stocktake.")], { since: 90, summary: "1 earlier" }],
    ["a group", room([post("Ada", 9, `@Bo ${done}`)])],
    ["a direct message, on the sender alone", { Ada: calm(), Bo: calm() }, { direct: [dm("Ada", "Bo", 9, done)] }],
  ],
});
