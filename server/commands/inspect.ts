import { basisOf } from "../shift/basis.ts";
import { inspect } from "../sync/inspect.ts";
import { provenanceIn } from "../sync/provenance.ts";
import { renderInspection } from "../terminal/inspect.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";
import { monitorOf } from "./look.ts";

export async function run(flags: Flags): Promise<number> {
  const monitor = await monitorOf(flags);
  await monitor.refresh();
  const inputs = monitor.inputs();
  const { observation, declared, config, bindings = [] } = inputs;
  const basis = basisOf(inputs);
  const inspection = inspect({
    declared,
    roster: observation.roster,
    stale: basis.stale,
    bindings,
    accountCap: config.accountCap,
    provenanceOf: await provenanceIn(monitor.workspace, declared.crews),
  });
  print(flags, plainDeep({ version: 1, ...basis, ...inspection }), (result) =>
    renderInspection(result, penOf(terminalOf(process.stdout))),
  );
  return 0;
}
