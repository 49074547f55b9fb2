import { expect, test } from "vitest";
import fc from "fast-check";
import {
  agoOf,
  you,
  said,
  post,
  tool,
  notice,
  question,
  approval,
  changed,
  calm,
  dm,
  night,
} from "../support/night.js";

const IDS = ["Ada", "Bo", "Cy"];
const TEXTS = [
  "On it.",
  "Thanks!",
  "Which supplier should I use?",
  "We hold 62 mugs.",
  "The backup failed.",
  "Done.",
  "Please count the mugs.",
  "Stop.",
  "(pass)",
  "See /workspace/a.csv",
  "",
];

const line = fc.record({
  kind: fc.constantFrom(
    "you",
    "said",
    "said",
    "post",
    "mention",
    "room",
    "dm",
    "question",
    "approval",
    "tool",
    "notice",
  ),
  who: fc.shuffledSubarray(IDS, { minLength: 2 }),
  text: fc.constantFrom(...TEXTS),
  pause: fc.constantFrom(2, 4, 14, 36, 100),
  undated: fc.boolean(),
});
const script = fc.array(line, { maxLength: 14, size: "max" });

/** Entries fall on even minutes, as do all limits, so an odd minute is never on the edge of a span. */
function stage(lines, mayBeUndated = false) {
  const threads = { Ada: calm(1400), Bo: calm(1400), Cy: calm(1400), "#Shop": [] };
  const direct = [];
  let ago = lines.reduce((sum, { pause }) => sum + pause, 0);
  for (const {
    kind,
    who: [id, peer],
    text,
    pause,
    undated,
  } of lines) {
    const at = mayBeUndated && undated ? null : ago;
    const own = {
      you: you(at, text),
      said: said(at, text),
      question: changed(question(at), ago - pause, { respondedValue: "a" }),
      approval: approval(at, "pending"),
      tool: tool(at, "pending"),
      notice: notice(at),
    }[kind];
    const shared = { post: post(id, at, text), mention: post(id, at, `@${peer} ${text}`), room: you(at, text) }[kind];
    if (own) threads[id].push(own);
    else if (shared) threads["#Shop"].push(shared);
    else direct.push(dm(id, peer, ago, text));
    ago -= pause;
  }
  return (moment) =>
    night(threads, {
      direct,
      ago: moment,
      crew: { Cy: { routines: ["0 */6 * * *"], budget: 3 } },
      config: { shiftHours: 48 },
    });
}

test("any night can be judged, and each detection has evidence", () => {
  fc.assert(
    fc.property(script, (lines) => {
      for (const { state, detections } of stage(lines, true)(0).cards) {
        expect(detections[0] ? [detections[0].state] : ["clear", "unknown"]).toContain(state);
        for (const { evidence } of detections)
          expect(evidence[0]).toMatchObject({ path: expect.any(String), line: expect.any(Number) });
      }
    }),
  );
});

test("an incident spans just the moments at which a replay shows its detection", () => {
  const sorted = (keys) => [...new Set(keys)].toSorted((a, b) => a.localeCompare(b));
  fc.assert(
    fc.property(script, fc.array(fc.nat(150), { minLength: 4, maxLength: 4 }), (lines, halves) => {
      const at = stage(lines);
      const { incidents } = at(0);
      for (const moment of halves.map((half) => 2 * half + 1)) {
        const spanning = incidents.filter(({ from, to }) => agoOf(from) > moment && moment > agoOf(to));
        const shown = at(moment).cards.flatMap(({ id, detections }) =>
          detections.map(({ indicator }) => `${id} ${indicator}`),
        );
        // A handover clears a path for the whole shift, the time before it included.
        const replayed = shown.filter((key) => !key.endsWith("vm-collision"));
        const told = spanning
          .filter(({ indicator }) => indicator !== "vm-collision")
          .map(({ bot, indicator }) => `${bot} ${indicator}`);
        expect(sorted(told)).toEqual(sorted(replayed));
      }
    }),
  );
});
