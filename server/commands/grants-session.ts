// What the commands about grants start from. All of it is on disk: none of them asks the account.
import { existsSync } from "node:fs";
import { loadCrews } from "../crews/load.ts";
import { type Roster, rosterOf } from "../grants/roster.ts";
import { refuseSecret, typedMoment } from "../grants/typed.ts";
import { iso } from "../model/time.ts";
import { type About, aboutLines } from "../terminal/grants.ts";
import { type Pen, blocks, penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { looksSecret } from "../text/looks-secret.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print, requireWorkspace } from "./context.ts";

interface Session {
  dataDir: string;
  now: number;
  roster: Roster;
  /** Prints a result, with what every one of them says of itself. */
  show: <T extends Pick<About, "warnings">>(result: T, render: (result: T, pen: Pen) => string[][]) => void;
}

export async function openGrants(flags: Flags): Promise<Session> {
  // The error for a missing folder would quote it.
  if (flags.C && !existsSync(flags.C) && looksSecret(flags.C)) refuseSecret("-C", "Name a folder that exists.");
  const now = flags.now === undefined ? Date.now() : typedMoment("--now", flags.now);
  const { root, dataDir, simulated } = await requireWorkspace(flags);
  return {
    dataDir,
    now,
    // No schedule is looked at, so any zone will do.
    roster: rosterOf(loadCrews(root, "UTC")),
    show(result, render) {
      const pen = penOf(terminalOf(process.stdout));
      const shown = plainDeep({ version: 1, fixture: simulated !== undefined, at: iso(now), ...result });
      print(flags, shown, () => blocks(aboutLines(shown, pen), ...render(shown, pen)));
    },
  };
}
