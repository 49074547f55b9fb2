import { expect, it } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { scratch } from "../support/scratch.js";
import { DESTINATIONS } from "./stand-ins.js";

const load = (alerts) => loadConfig(scratch({ "foreman.config.json": { alerts } })).alerts;
const { telegram, slack } = DESTINATIONS;
const to = (phone) => ({ destinations: { phone } });
const SECRET = "1:hunter2";

it("reads every key", () => {
  const chosen = { ...slack, states: ["flagged"], quietHours: { from: "22:00", to: "07:00" }, local: true };
  const alerts = {
    destinations: { ...DESTINATIONS, chosen },
    digest: "08:00",
    heartbeat: { urlEnv: "FOREMAN_ALERT_BEAT" },
    lostSightMinutes: 0,
  };
  expect(load(alerts)).toEqual(alerts);
});

it.each([
  [to({ ...telegram, tokenEnv: SECRET }), '"tokenEnv" has to name an environment variable'],
  [to({ ...telegram, tokenEnv: "GITHUB_TOKEN" }), "begins with FOREMAN_ALERT_"],
  [to({ ...telegram, token: SECRET }), "has a key that is not one of: type, tokenEnv"],
  [to({ ...telegram, apiRoot: SECRET }), "belongs in the environment"],
  [to({ ...telegram, chatId: SECRET }), '"chatId" has to be a chat'],
  [to({ ...telegram, chatId: undefined }), '"phone" lacks "chatId", which has to be a chat'],
  [to({ ...slack, [SECRET]: true }), "has a key that is not"],
  [to({ type: SECRET }), '"type" has to be one of: telegram, slack, webhook'],
  [to({ type: "slack" }), '"phone" lacks "urlEnv"'],
  [to({ ...slack, quietHours: { from: "22:00" } }), '"quietHours" lacks "to"'],
  [to({ ...slack, states: [SECRET] }), "has to be one of: waiting"],
  [to({ ...slack, local: SECRET }), "true or false"],
  [to({ ...slack, quietHours: { from: "24:00", to: SECRET } }), "a time of day"],
  [to({ ...slack, quietHours: { from: "07:00", to: "07:00" } }), "at the same time"],
  [to(SECRET), '"phone" has to be a set of keys'],
  [{ destinations: { [SECRET]: slack } }, "has a bad name"],
  [{ heartbeat: SECRET }, '"heartbeat" has to be a set of keys'],
  [SECRET, '"alerts" has to be a set of keys'],
])("refuses %j, unechoed", (alerts, message) => {
  expect(() => load(alerts)).toThrow(message);
  expect(() => load(alerts)).not.toThrow("hunter2");
});
