// Picks the crews and their instructions out of whatever a source holds, and lays them out as they will lie in crews/.
import { join, posix } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readCrewFile } from "../crews/crew-file.ts";
import { isFitForWindows } from "../files/names.ts";
import { quote } from "../files/problems.ts";
import { ANY_ZONE, textOf } from "../lint/lint.ts";
import { yamlValuesOf } from "../lint/yaml-values.ts";
import { describeProblem, type Problem } from "../model/crew.ts";
import { admission, refusal, type Tree, withScratch, writeTree } from "./tree.ts";

const MEND = "Ask the pack's maker to mend it.";
const SHOWN_PROBLEMS = 10;

const isYaml = (path: string): boolean => /^[^.#~].*\.ya?ml$/i.test(posix.basename(path));

/** Whether foreman would load a file at this path of a workspace as a crew. */
export const isCrewPath = (path: string): boolean => posix.dirname(path) === "crews" && isYaml(path);

/** A workflow runs commands. Its folder is known as any file system would: "ſ" is "s", and Windows drops a last dot. */
const isWorkflowPath = (path: string): boolean =>
  /^CREWS\/(?:WORKFLOWS[. ]*|WORKFL~\d)(?:\/|$)/.test(path.normalize("NFKC").toUpperCase());

/** Beside other YAML files, a crew is known by its keys. */
const declaresCrew = (content: Buffer): boolean =>
  /(?:^|[{,])\s{0,80}["']?(?:bots|groups)["']? ?:/m.test(legacyHookDecode(content));

/** The folder that the pack's paths may not leave, and its crew files. */
function locate(source: Tree): { top: string; crewFiles: string[] } {
  const yamls = [...source].filter(([path]) => isYaml(path));
  const inFolder = (folder: string) => yamls.filter(([path]) => posix.dirname(path) === folder);
  const crewsAt = (top: string) => {
    const inCrews = inFolder(posix.join(top, "crews"));
    const found = inCrews.length > 0 ? inCrews : inFolder(top).filter(([, content]) => declaresCrew(content));
    return found.length > 0 ? [{ top, crewFiles: found.map(([path]) => path) }] : [];
  };
  const tops = new Set(yamls.map(([path]) => path.split("/")[0] ?? "").filter((top) => !top.startsWith(".")));
  const [atRoot] = crewsAt(".");
  const [found, rival] = atRoot ? [atRoot] : [...tops].flatMap(crewsAt);
  if (!found)
    throw refusal(
      "the source holds no crew file",
      "A pack has YAML files that declare bots, at its root or in crews/.",
    );
  if (rival)
    throw refusal(
      `the source has crews in both ${quote(found.top)} and ${quote(rival.top)}`,
      "Add each folder as a pack of its own.",
    );
  return found;
}

/** Adds one crew file and the files that it names. One that lies outside the crew's folder is moved into it. */
function take(pack: Tree, source: Tree, top: string, crewFile: string, text: string): void {
  const { dir, base, name } = posix.parse(crewFile);
  let [edited, from] = ["", 0];
  for (const { key, text: value, range } of yamlValuesOf(text)) {
    if (key !== "instructions_file") continue;
    const written = value.trim().replaceAll("\\", "/");
    const refuse = (fault: string) => refusal(`${quote(crewFile)} names ${quote(written)}, which ${fault}`, MEND);
    const path = posix.join(dir, written);
    const inPack = top === "." ? path : path.startsWith(`${top}/`) ? path.slice(top.length + 1) : "..";
    if (/^(?:\/|[a-z]:)/i.test(written) || inPack.split("/")[0] === "..") throw refuse("leads outside the pack");
    const content = source.get(path);
    if (!content) throw refuse("is not in the pack");
    const climbs = posix.normalize(written).startsWith("../");
    const target = posix.join("crews", climbs ? posix.join(name, inPack) : written);
    // There a file would be obeyed by git, by an editor or by foreman itself, and not only read by a bot.
    if (target.includes("/.") || isWorkflowPath(target) || isCrewPath(target))
      throw refuse("is hidden, or would be taken for a crew or a workflow");
    if (pack.get(target)?.equals(content) === false) throw refuse(`collides with ${quote(target)}`);
    pack.set(target, content);
    if (!climbs) continue;
    edited += text.slice(from, range[0]) + JSON.stringify(posix.join(name, inPack));
    from = range[1];
  }
  pack.set(`crews/${base}`, (from === 0 && source.get(crewFile)) || Buffer.from(edited + text.slice(from)));
}

/** On every system, since what is deployed is committed, and git cannot check such a name out on Windows. */
function assertPortable(paths: string[]): void {
  const unfit = paths.find((path) => !path.split("/").every(isFitForWindows));
  if (unfit) throw refusal(`${quote(unfit)} has a name that Windows does not allow`, MEND);
}

export function refuseErrors(problems: Problem[], what: string, fix: string): void {
  const errors = problems.filter(({ severity }) => severity === "error").slice(0, SHOWN_PROBLEMS);
  if (errors.length > 0) throw refusal([`${what}:`, ...errors.map(describeProblem)].join("\n  "), fix);
}

/** The pack in a source, with paths that begin `crews/`. Each of its crew files loads by itself. */
export function packOf(source: Tree): Promise<Tree> {
  const { top, crewFiles } = locate(source);
  assertPortable(crewFiles.map((file) => posix.basename(file)));
  return withScratch((dir) => {
    const [fetched, laidOut] = [join(dir, "source"), join(dir, "pack")];
    writeTree(fetched, new Map([...source].filter(([path]) => crewFiles.includes(path))));
    const pack: Tree = new Map();
    for (const file of crewFiles) take(pack, source, top, file, textOf(join(fetched, file)) ?? "");
    const admit = admission();
    for (const [path, content] of pack) admit(path, "file", content.length);
    assertPortable([...pack.keys()]);
    writeTree(laidOut, pack);
    // Alone in a folder, a crew can reach no instructions but the pack's, however it spells their path.
    const problems = [...pack.keys()]
      .filter(isCrewPath)
      .flatMap((file) => readCrewFile(laidOut, file, ANY_ZONE).problems);
    refuseErrors(problems, "the pack's crews do not load", MEND);
    return pack;
  });
}
