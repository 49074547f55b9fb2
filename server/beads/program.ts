// br and bd, which take the same arguments for the little that foreman asks.
import { existsSync } from "node:fs";
import { execa } from "execa";
import * as z from "zod";
import { ForemanError } from "../errors.ts";
import { gitEnvironment } from "../files/git-env.ts";
import { parseJson } from "../files/json.ts";
import { findProgram } from "../files/program.ts";
import { behindShim } from "../files/shim.ts";
import { MINUTE } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";

const issuesSchema = z.array(z.object({ id: z.string(), status: z.string() }));
/** bd wraps it under BD_JSON_ENVELOPE, and means to by default. */
const shownSchema = z.union([issuesSchema, z.object({ data: issuesSchema }).transform(({ data }) => data)]);

export interface Tracker {
  statusOf: (bead: string) => Promise<string>;
  /** Gives what the program said. It is never forced. */
  close: (bead: string, reason: string) => Promise<string>;
}

export function trackerAt(dir: string, name: string): Tracker {
  const program = findProgram(name);
  if (!program) throw new ForemanError(`${name} is not on PATH`, "Install it, or change `beads` in the config.");
  if (!existsSync(dir)) throw new ForemanError(`there is no ${dir}`, "Correct `beads.dir` in the config.");

  const { file, args } = behindShim(program);
  const call = async (command: string, option: string, bead: string) => {
    const { failed, stdout, stderr, shortMessage } = await execa(file, [...args, command, option, "--", bead], {
      cwd: dir,
      env: { ...gitEnvironment(), NO_COLOR: "1" },
      extendEnv: false,
      stdin: "ignore",
      reject: false,
      timeout: MINUTE,
    });
    const said = oneLine(plain(`${stderr}\n${stdout}`), 400);
    if (failed) throw new ForemanError(`${name} ${command} failed: ${said || shortMessage}`, "Mend that.");
    return { stdout, said };
  };

  return {
    async statusOf(bead) {
      const { stdout } = await call("show", "--json", bead);
      const issues = parseJson(stdout, shownSchema, `the output of ${name} show`, `Check \`${name} version\`.`);
      // Both take a part of an id for the whole, so a bead that is gone could stand for another.
      const status = issues.find(({ id }) => id === bead)?.status;
      if (status === undefined) throw new ForemanError(`${name} has no bead of exactly that id`, `Look in ${dir}.`);
      return status;
    },
    close: async (bead, reason) => (await call("close", `--reason=${reason}`, bead)).said,
  };
}
