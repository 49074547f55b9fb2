import { checkIn, you, by, notice, afterGap, order, result, calm, dm, room, tables } from "../support/night.js";

const HOURS = 60;
const routines = (...texts) => ({ crew: { Ada: { routines: texts } } });

tables("silent-bot", "quiet", {
  quiet: [
    ["just under the limit", calm(12 * HOURS - 1)],
    ["an unread thread", { Ada: null }, { state: "unknown" }],
    ["no timestamps", [order(null), result(null)], { state: "unknown" }],
    ["a new bot that has just been asked", [order(2)]],
    ["an empty thread and a post in a group", room([result(30, by("Ada"))], { Ada: [] })],
    [
      "a direct message held by the receiver alone",
      { Ada: calm(2000), Bo: calm(5) },
      { direct: [dm("Ada", "Bo", 30, "Thanks!", ["Bo"])] },
    ],
    ["a post under its former name", room([result(30, by("Ada", "Old Ada"))], { Ada: calm(2000) })],
    ["a group that could not be read", room(null, { Ada: calm(2000) }), { state: "unknown" }],
    [
      "a gap in a group that may hold its words",
      room([afterGap(result(60, by("Bo")))], { Ada: calm(2000) }),
      { state: "unknown" },
    ],
    ["a source that went stale in time", calm(20 * HOURS), { stale: { Ada: 10 * HOURS } }],
    ["a routine that checks in and posts nothing", calm(50 * HOURS), { ...routines("0 9 * * *"), ...checkIn(178) }],
    ["an empty thread and a check-in", [], { ...routines("0 9 * * *"), ...checkIn(178) }],
    ["a weekly routine between runs", calm(50 * HOURS), routines("0 10 * * 1")],
    ["a daily routine inside its grace", calm(25 * HOURS - 1), routines("0 11 * * *")],
    ["an interval that has not passed", calm(30 * HOURS), routines("@every 2d")],
    ["a crew's longer limit", calm(20 * HOURS), { crew: { Ada: { thresholds: { silentHours: 48 } } } }],
  ],
  firing: [
    ["an empty thread", [], { summary: "empty" }],
    ["a thread of notices alone", [notice(5)]],
    ["exactly the limit", calm(12 * HOURS), { since: 12 * HOURS }],
    ["a notice since", [...calm(2000), notice(5)]],
    ["thanks since", [...calm(2000), you(5, "Thanks!")]],
    [
      "a peer's words since",
      room([result(5, by("Bo"))], { Ada: calm(2000) }),
      { direct: [dm("Bo", "Ada", 5, "Thanks!")] },
    ],
    ["a long silence after a gap", [...calm(3000), afterGap(notice(1000))]],
    ["a weekly run missed before this shift", calm(100 * HOURS), routines("0 10 * * 1")],
    ["a run missed since its last check-in", calm(50 * HOURS), { ...routines("0 9 * * *"), ...checkIn(27 * HOURS) }],
    ["one of two routines missed", calm(20 * HOURS), routines("0 10 * * 1", "0 6 * * *")],
    ["an interval that has passed", calm(60 * HOURS), routines("@every 2d")],
    ["a shorter limit", calm(130), { config: { silentHours: 2 } }],
  ],
});
