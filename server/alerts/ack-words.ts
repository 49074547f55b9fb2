import type { Card } from "../model/shift.ts";
import type { Clock } from "../text/clock.ts";

export const ackInWords = ({ ack }: Card, clock: Clock): string | undefined =>
  ack && `acknowledged${ack.until === null ? "" : ` until ${clock(ack.until)}`}`;
