import {
  timeAt,
  you,
  sent,
  said,
  by,
  notice,
  approval,
  order,
  result,
  calm,
  dm,
  room,
  tables,
} from "../support/night.js";

const KINDS = [
  ["auto-review-approval", "approval"],
  ["local-tool-permission", "ask"],
  ["connector-grant", "ask"],
];
const each = (status, options) =>
  KINDS.map(([type, field]) => [`${type}, ${status}`, [order(91), sent(90, { type, [field]: { status } })], options]);
const seenExpired = (ago, seenAgo) => approval(ago, "expired", { foreman: { expirySeenAt: timeAt(seenAgo) } });
const stopped = { state: "stopped" };

tables("approval-wait", "waiting", {
  quiet: [
    ...["approved", "always", "denied"].flatMap((status) => each(status)),
    ["a later message", [approval(9, "pending"), you(5, "Not now.")]],
    ["a later message in the group", room([approval(9, "pending", by("Ada")), you(5, "@Bo what is this?")])],
    ["an expiry and a later message", [approval(90, "expired"), you(5, "Try again.")]],
    [
      "an expiry and a later message in the group",
      room([approval(90, "expired", by("Ada")), you(5, "@Bo pay it instead")]),
    ],
    ["an expiry that it went on from", [approval(90, "expired"), result(50)]],
    ["an expiry and a post elsewhere", room([result(50, by("Ada"))], { Ada: [approval(90, "expired")] })],
  ],
  firing: [
    ...each("pending", { since: 90 }),
    ...each("expired", stopped),
    ["a look back at one that was later seen expired", [seenExpired(60, 0)], { ago: 55 }],
    ["a look back to when its time was up", [seenExpired(60, 0)], { ago: 29, ...stopped }],
    ["a look back to after its early expiry was seen", [seenExpired(60, 57)], { ago: 55, ...stopped }],
    ["an early expiry in the present", [seenExpired(5, 0)], stopped],
    ["a card just raised", [approval(0, "pending")]],
    ["a card in a group", room([approval(9, "pending", by("Ada"))])],
    ["a card with no timestamp", [approval(null, "pending")]],
    ["its own later posts", [approval(9, "pending"), result(5)]],
    [
      "a peer's later message",
      { Ada: [approval(9, "pending")], Bo: calm() },
      { direct: [dm("Bo", "Ada", 5, "Thanks!")] },
    ],
    ["a person's message in another chat", room([you(5, "@Ada thanks")], { Ada: [approval(9, "pending")] })],
    ["a second try after an expiry", [approval(90, "expired"), approval(9, "pending")], { since: 9 }],
    ["an expiry and a notice", [approval(90, "expired"), notice(60)], stopped],
    ["an expiry with words in its own turn", [approval(90, "expired"), said(89.9, "This pays Acme.")], stopped],
  ],
});
