import { expect, test } from "vitest";
import { calm, night, notesOf, room } from "../support/night.js";

const crew = { Ada: {}, Bo: {} };
const groups = { Shop: ["Ada", "Bo"] };
const drift = (threads, options) => notesOf(night(threads, options), "roster-drift").map(({ summary }) => summary);

const quiet = [
  ["an account as declared", room([]), { crew, groups }],
  ["members in another order", room([]), { crew, groups, members: { "#Shop": ["Bo", "Ada"] } }],
  ["another letter case", room([]), { crew, groups, names: { Ada: "ADA" } }],
  ["a former name", calm(), { crew: { Counter: { previously: ["Ada"] } } }],
  ["an undeclared bot", room([]), { crew: { Ada: {} } }],
  ["another profile", calm(), { crew: { Ada: { profile: { title: "Clerk" } } } }],
  ["a local member", calm(), { crew: { Bo: { local: { agent: "codex" } } } }],
  ["an unread thread", { Ada: null }, { crew: { Ada: {} } }],
  ["an unread roster", {}, { crew, groups, roster: null }],
  ["a bot that ignores it", calm(), { crew: { Bo: { ignore: ["roster-drift"] } } }],
  ["a config that ignores it", calm(), { crew, config: { ignore: ["roster-drift"] } }],
];
const firing = [
  ["a missing bot", calm(), { crew }, "bot Bo (crews/shop.yaml:1) is not on the account"],
  ["a missing group", { Ada: calm(), Bo: calm() }, { crew, groups }, "group Shop"],
  ["a group that bears a bot's name", { Ada: calm(), "#Bo": [] }, { crew }, "bot Bo"],
  ["a member too few", room([]), { crew, groups, members: { "#Shop": ["Ada"] } }, "lacks Bo"],
  ["a member too many", room([], { Cy: calm() }), { crew, groups }, "also has Cy"],
  ["a name that two bots bear", room([]), { crew: { Ada: {} }, names: { Bo: "Ada" } }, "2 bots"],
];

test.for(quiet)("roster-drift stays silent on %s", ([, threads, options]) => {
  expect(drift(threads, options)).toEqual([]);
});

test.for(firing)("roster-drift fires on %s", ([, threads, options, words]) => {
  expect(drift(threads, options)).toEqual([expect.stringContaining(words)]);
});
