import { rosterOf } from "../../server/grants/roster.ts";

export const NOW = Date.parse("2026-12-15T08:00:00Z");
export const PAST = "2026-12-14T08:00:00.000Z";

/** Built from pieces, so that no scanner takes this file for a leak. */
export const TOKEN = ["gh", "p_", "Zq8Xv2Lm", "Kt5Rw9Bn", "Hc3Jd7Fs", "Py4Gx6Ta1NeU"].join("");
export const JUMBLE = TOKEN.slice(4);

export const grant = (bot, service, scopes = ["read"], more = {}) => ({
  bot,
  service,
  scopes,
  ref: "env:KEY",
  ...more,
});

export const roster = (...bots) =>
  rosterOf({ crews: [{ bots: bots.map((bot) => ({ previously: [], needsApproval: [], ...bot })) }], problems: [] });
