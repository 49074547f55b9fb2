import { basisOf } from "../shift/basis.ts";
import { sceneOf } from "../shift/judge.ts";
import { crewStatus } from "../sync/crew-status.ts";
import { renderCrewStatus } from "../terminal/crew-status.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";
import { monitorOf } from "./look.ts";

export async function run(flags: Flags): Promise<number> {
  const monitor = await monitorOf(flags);
  await monitor.refresh();
  const inputs = monitor.inputs();
  const basis = basisOf(inputs);
  const status = plainDeep({ version: 1, ...basis, ...crewStatus(sceneOf(inputs), basis) });
  print(flags, status, () => renderCrewStatus(status, penOf(terminalOf(process.stdout))));
  return 0;
}
