// The declared bots, as grants need them.
import { suggest } from "../files/problems.ts";
import { type Declared, describeProblem, nameKey } from "../model/crew.ts";
import { type Grantee, namesOf } from "./grant.ts";

export interface Member extends Grantee {
  /** `undeclared`: no crew has it, so it is taken for a hosted bot. */
  kind: "hosted" | "local" | "undeclared";
}

export interface Roster {
  members: Member[];
  /** The bot that has this name, or had it before. */
  find(name: string): Member;
  /** The errors of crew files, whose bots are missing from `members`. */
  problems: string[];
  brokenCrew?: string;
}

export function rosterOf({ crews, problems }: Declared): Roster {
  const members = crews
    .flatMap(({ bots }) => bots)
    .map(({ name, previously, needsApproval, local }): Member => ({
      name,
      previously,
      needsApproval,
      kind: local ? "local" : "hosted",
    }));
  const byName = new Map(members.flatMap((member) => namesOf(member).map((name) => [nameKey(name), member])));
  const errors = problems.filter(({ severity }) => severity === "error");
  return {
    members,
    find: (name) => byName.get(nameKey(name)) ?? { name, kind: "undeclared" },
    problems: errors.map(describeProblem),
    brokenCrew: errors[0]?.file,
  };
}

/** What to tell someone who named this bot. */
export function warningsAbout({ name, kind }: Member, { members, problems }: Roster): string[] {
  if (kind !== "undeclared") return problems;
  const names = members.map((member) => member.name);
  const hint = suggest(name, names, "It is taken for a hosted bot with no needs_approval.");
  return [`No crew${problems.length > 0 ? " that could be read" : ""} declares ${name}. ${hint}`, ...problems];
}
