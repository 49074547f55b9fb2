import { approvalWait } from "./approval-wait.ts";
import { handoffDrop } from "./handoff-drop.ts";
import type { Indicator } from "./indicator.ts";
import { loop } from "./loop.ts";
import { quotaBurn } from "./quota-burn.ts";
import { rosterDrift } from "./roster-drift.ts";
import { silentBot } from "./silent-bot.ts";
import { silentRoutine } from "./silent-routine.ts";
import { stall } from "./stall.ts";
import { stepsPerTask } from "./steps-per-task.ts";
import { unverifiedClaim } from "./unverified-claim.ts";
import { vmCollision } from "./vm-collision.ts";
import { waitingOnHuman } from "./waiting-on-human.ts";

/** In the manual's order. */
export const INDICATORS: Indicator[] = [
  stall,
  loop,
  silentBot,
  waitingOnHuman,
  stepsPerTask,
  handoffDrop,
  rosterDrift,
  quotaBurn,
  approvalWait,
  unverifiedClaim,
  vmCollision,
  silentRoutine,
];
