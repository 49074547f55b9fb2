import { checkIn, you, by, notice, afterGap, result, calm, room, tables } from "../support/night.js";

const due = (text, more) => ({ crew: { Ada: { routines: [text] } }, ...more });
// Nine o'clock is 180 minutes ago.
const NINE = "0 9 * * *";

tables("silent-routine", "quiet", {
  quiet: [
    ["no routine", calm(600)],
    ["a run that checked in", calm(600), due(NINE, checkIn(178))],
    ["a run on time", calm(179), due(NINE)],
    ["a post exactly ten minutes early", calm(190), due(NINE)],
    ["any later activity, in a group too", room([result(5, by("Ada"))]), due(NINE)],
    ["a run just inside its grace", calm(600), due("31 10 * * *")],
    ["a run before the shift", calm(5000), due("0 9 * * 2")],
    ["a run before a shorter shift", calm(600), due(NINE, { config: { shiftHours: 2 } })],
    ["an hourly run whose latest is inside its grace", calm(119), due("@hourly")],
    ["a run that is later in its zone", calm(600), due("CRON_TZ=America/New_York 0 9 * * *")],
    ["an interval inside its grace", calm(120), due("@every 1h")],
    ["an unread thread", { Ada: null }, due(NINE, { state: "unknown" })],
    ["an unread group", room(null), due(NINE, { state: "unknown" })],
    ["a run that falls in a gap", [...calm(600), afterGap(notice(150))], due(NINE, { state: "unknown" })],
    ["a source that went stale inside the grace", calm(600), due(NINE, { stale: { Ada: 120 } })],
    ["a longer grace", calm(600), due(NINE, { config: { routineGraceMinutes: 200 } })],
  ],
  firing: [
    ["a missed run", calm(600), due(NINE, { since: 180, summary: "round" })],
    ["a check-in for an earlier run", calm(600), due(NINE, checkIn(400))],
    ["another routine's check-in", calm(600), due(NINE, checkIn(178, { routine: "backup" }))],
    ["another bot's check-in", calm(600), due(NINE, checkIn(178, { name: "Bo" }))],
    ["a post eleven minutes early", calm(191), due(NINE)],
    ["exactly the grace", calm(600), due("30 10 * * *")],
    ["an hourly run, though the latest is inside its grace", calm(200), due("@hourly")],
    ["a notice and a person's thanks since", [...calm(600), notice(170), you(9, "Thanks")], due(NINE)],
    ["an empty thread", [], due(NINE)],
    ["a zone's own hour", calm(600), due("TZ=Asia/Tokyo 0 18 * * *", { since: 180 })],
    ["a day that only the date matches", calm(600), due("0 9 10 * 0")],
    ["an interval", calm(200), due("@every 30m")],
  ],
});
