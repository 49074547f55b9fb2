import cronstrue from "cronstrue";
import type { Schedule } from "../model/crew.ts";
import { cronFields } from "./schedule.ts";

function intervalWords(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const counts = {
    day: Math.floor(seconds / 86_400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => `${count} ${unit}${count === 1 ? "" : "s"}`)
    .join(" ");
}

const words = (...fields: string[]): string => cronstrue.toString(fields.join(" "), { use24HourTimeFormat: true });

/** A schedule in English, such as "At 09:00, Monday through Friday (Europe/Berlin)". */
export function describeSchedule(schedule: Schedule): string {
  if (schedule.everyMs !== undefined) return `Every ${intervalWords(schedule.everyMs).replace(/^1 (\w+)$/, "$1")}`;
  const fields = cronFields(schedule.text);
  if ("error" in fields) return schedule.text;
  const [minute = "*", hour = "*", day = "*", month = "*", weekday = "*"] = fields;
  if (day === "*" || weekday === "*") return `${words(...fields)} (${schedule.timezone})`;

  // cronstrue joins the two day fields with "and", while either one is enough for a run: so each is worded alone.
  const clause = (...dateFields: string[]) => words("0", "0", ...dateFields).replace(/^At 00:00(?:, )?/, "");
  const days = [clause(day, "*", "*"), clause("*", "*", weekday)].map(
    (part) => part.replace(/^only /, "") || "every day",
  );
  const parts = [words(minute, hour, "*", "*", "*"), days.join(" or "), clause("*", month, "*")];
  return `${parts.filter(Boolean).join(", ")} (${schedule.timezone})`;
}
