export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function iso(time: number): string;
export function iso(time: number | null): string | null;
export function iso(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/** A length of time, rounded down: "40s", "12m", "3h 5m", "2d 4h". */
export function duration(ms: number): string {
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string) => {
    const rest = Math.floor((ms % large) / small);
    return `${Math.floor(ms / large)}${largeUnit}${rest ? ` ${rest}${smallUnit}` : ""}`;
  };
  if (ms >= DAY) return pair(DAY, "d", HOUR, "h");
  if (ms >= HOUR) return pair(HOUR, "h", MINUTE, "m");
  return ms >= MINUTE ? `${Math.floor(ms / MINUTE)}m` : `${Math.max(0, Math.floor(ms / SECOND))}s`;
}
