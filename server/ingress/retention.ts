// What a hook keeps. Each status has room of its own, so that no flood of bad deliveries pushes out a verified one.
import { MIB } from "../files/text.ts";
import { type Delivery, isUnfinished } from "./delivery.ts";

/** Of deliveries, oldest first, those to forget, and those whose record stays without its body. */
export function surplusOf(deliveries: Delivery[], keepMiB: number): { records: Delivery[]; bodies: Delivery[] } {
  const room = {
    verified: { records: 5000, bytes: keepMiB * MIB },
    rejected: { records: 100, bytes: 4 * MIB },
    repeated: { records: 100, bytes: 4 * MIB },
  };
  const records: Delivery[] = [];
  const bodies: Delivery[] = [];
  for (const delivery of deliveries.toReversed()) {
    if (delivery.status === "captured" || isUnfinished(delivery)) continue;
    const left = room[delivery.status];
    left.records -= 1;
    left.bytes -= delivery.bytes;
    if (left.records < 0) records.push(delivery);
    else if (left.bytes < 0) bodies.push(delivery);
  }
  return { records, bodies };
}
