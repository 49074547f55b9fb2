import { join, parse } from "node:path";
import { messageOf, readWritten } from "../files/problems.ts";
import {
  type Crew,
  type DeclaredBot,
  type DeclaredGroup,
  nameKey,
  type Position,
  type Problem,
} from "../model/crew.ts";
import { readBot } from "./bot.ts";
import { type Draft, hasKey, itemsOf, salvage } from "./draft.ts";
import { crewSchema, groupSchema } from "./schema.ts";
import { parseYamlFile } from "./yaml-file.ts";

/** As much of one file as could be read, before it is checked against the others. */
export interface CrewFile {
  crew: Crew;
  /** Of the crew's name. Undefined when the file could not be read as far as that. */
  position?: Position;
  problems: Problem[];
  /** The groups that the file lists, with the place of each member. */
  listed: { group: DeclaredGroup; locateMember(index: number): Position }[];
  /** Whether a bot of this name may be declared in a part of the file that could not be read. */
  mayHide(name: string): boolean;
}

function listedGroups(value: unknown, draft: Draft): CrewFile["listed"] {
  return itemsOf(value, "groups").map((item, index) => {
    const { name = "", members = [], previously = [] } = salvage(groupSchema, item);
    const position = draft.locate(["groups", index, "name"]);
    return {
      group: { name, previously: [previously].flat(), crew: draft.crew, position, members },
      locateMember: (member) => draft.locate(["groups", index, "members", member]),
    };
  });
}

function ownGroup(bots: DeclaredBot[], crew: string, position: Position): DeclaredGroup[] {
  const members = bots.filter((bot) => !bot.local).map((bot) => bot.name);
  return members.length >= 2 && members.length <= 6 ? [{ name: crew, previously: [], crew, position, members }] : [];
}

function parseCrewFile(root: string, file: string, text: string, defaultZone: string): CrewFile {
  const yaml = parseYamlFile(file, text, crewSchema);
  const { value, problems } = yaml;
  const { name = parse(file).name.trim(), timezone = defaultZone } = salvage(
    crewSchema.pick({ name: true, timezone: true }),
    value,
  );
  const draft: Draft = {
    root,
    file,
    crew: name,
    timezone,
    bytesRead: 0,
    locate: (path) => yaml.locate(path),
    report: (path, message, severity = "error") => problems.push({ ...yaml.locate(path), severity, message }),
  };
  const written = itemsOf(value, "bots");
  const bots = written.flatMap((item, index) => readBot(item, ["bots", index], draft) ?? []);
  const listed = listedGroups(value, draft);
  const position = draft.locate(["name"]);
  const groups = hasKey(value, "groups") ? listed.map(({ group }) => group) : ownGroup(bots, name, position);
  const hiding = bots.length < written.length || !Array.isArray(Object(value).bots) ? nameKey(text) : "";
  return {
    crew: { name, file, bots, groups },
    position: value === undefined ? undefined : position,
    problems,
    listed,
    mayHide: (bot) => hiding.includes(nameKey(bot)),
  };
}

/** A file or folder that could not be read at all. */
export const unreadable = (file: string, error: unknown): Problem => ({
  file,
  line: 1,
  column: 1,
  severity: "error",
  message: messageOf(error),
});

export function readCrewFile(root: string, file: string, defaultZone: string): CrewFile {
  let text: string;
  try {
    text = readWritten(join(root, file));
  } catch (error) {
    const crew = { name: parse(file).name, file, bots: [], groups: [] };
    return { crew, problems: [unreadable(file, error)], listed: [], mayHide: () => true };
  }
  return parseCrewFile(root, file, text, defaultZone);
}
