import { quote, suggest } from "../files/problems.ts";
import { nameKey, type Position } from "../model/crew.ts";
import type { CrewFile } from "./crew-file.ts";

/** Each suggestion is a search through every name, so a file with many faults gets only its first few. */
const MAX_SUGGESTIONS = 100;

interface Named {
  name: string;
  position: Position;
  previously?: string[];
}

function report(file: CrewFile, position: Position, message: string): void {
  file.problems.push({ ...position, severity: "error", message });
}

/** A name, present or former, belongs to one thing. The later claim is the error. */
function checkNames(files: CrewFile[], kind: string, namedIn: (file: CrewFile) => Named[]): void {
  const all = files.flatMap((file) => namedIn(file).map((named) => ({ file, named })));
  const owners = new Map<string, Named>();
  const claim = (name: string, named: Named): string | undefined => {
    const owner = owners.get(nameKey(name)) ?? named;
    owners.set(nameKey(name), owner);
    return owner === named || name === "" ? undefined : `${owner.position.file}:${owner.position.line}`;
  };
  for (const { file, named } of all) {
    const taken = claim(named.name, named);
    if (taken)
      report(file, named.position, `A ${kind} named ${quote(named.name)} is already declared at ${taken}. Rename one.`);
  }
  for (const { file, named } of all) {
    for (const former of named.previously ?? []) {
      const taken = claim(former, named);
      if (!taken) continue;
      report(
        file,
        named.position,
        `The former name ${quote(former)} also belongs to the ${kind} at ${taken}. Take it out of "previously".`,
      );
    }
  }
}

/** Checks each listed member, and spells it as its bot is declared. */
function resolveMembers(files: CrewFile[]): void {
  const declared = files.flatMap((file) => file.crew.bots);
  const bots = new Map(declared.toReversed().map((bot) => [nameKey(bot.name), bot]));
  const hosted = declared.filter((bot) => !bot.local).map((bot) => bot.name);
  for (const file of files) {
    for (const listed of file.listed) {
      const seen = new Set<string>();
      listed.group.members = listed.group.members.map((member, index) => {
        const refuse = (why: string) => report(file, listed.locateMember(index), `${quote(member)} ${why}`);
        const bot = bots.get(nameKey(member));
        if (seen.has(nameKey(member))) refuse("is in this group twice. Keep one.");
        else if (bot?.local) refuse("is a local member, and a group holds hosted bots only. Take it out.");
        else if (!bot && !files.some((other) => other.mayHide(member))) {
          const options = file.problems.length < MAX_SUGGESTIONS ? hosted : [];
          refuse(`is declared in no crew. ${suggest(member, options, 'Add it under "bots", or take it out.')}`);
        }
        seen.add(nameKey(member));
        return bot?.name ?? member;
      });
    }
  }
}

/** Adds to each file the problems that show only beside the others. */
export function crossCheck(files: CrewFile[]): void {
  checkNames(files, "crew", ({ crew, position }) => (position ? [{ name: crew.name, position }] : []));
  checkNames(files, "bot", ({ crew }) => crew.bots);
  // A crew's own group has the crew's name, whose clash is reported already.
  const firsts = new Map(files.toReversed().map((file) => [nameKey(file.crew.name), file]));
  const firstOfName = (file: CrewFile) => firsts.get(nameKey(file.crew.name));
  checkNames(files, "group", (file) => (file.listed.length > 0 || firstOfName(file) === file ? file.crew.groups : []));
  resolveMembers(files);
}
