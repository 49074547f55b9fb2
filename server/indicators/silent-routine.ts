import { missedRun, silencesOf } from "../activity/silences.ts";
import { MINUTE } from "../model/time.ts";
import { plain } from "../text/plain.ts";
import { type Finding, type Indicator, quoted, unlessUnseen } from "./indicator.ts";

export const silentRoutine: Indicator = {
  id: "silent-routine",
  gives: "quiet",
  firesWhen:
    "A declared routine's last run that was due `routineGraceMinutes` or more ago lies in this shift, and the bot has said nothing from ten minutes before it on.",
  silentOn: "A run that is still inside its grace; one that checked in through [ingress](ingress.md).",
  notLocal: "a local session has no routines",
  notMember: "a local member runs no routines",
  doesNotProve: "a broken routine: a good run may post nothing",
  whatToDo: "Look at the bot's routines in the app: they are paused after a long absence, and may run late.",
  readsSilence: true,
  check(bot) {
    const routines = bot.declared?.routines ?? [];
    if (routines.length === 0) return { unchecked: "no routine declared" };
    const findings = routines.flatMap((routine) =>
      silencesOf(bot).flatMap((silence): Finding[] => {
        const due = missedRun(bot, routine, silence, bot.scene.from);
        if (due === undefined) return [];
        return [
          {
            state: "quiet",
            summary: `Nothing since its routine ${quoted(plain(routine.name))} came due`,
            since: due,
            firesAt: due + bot.thresholds.routineGraceMinutes * MINUTE,
            endedAt: silence.ended ? silence.to : undefined,
            events: silence.after ? [silence.after] : [],
          },
        ];
      }),
    );
    return unlessUnseen(bot, findings);
  },
};
