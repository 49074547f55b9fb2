// The commands that only look at workflows.
import { loadWorkflows } from "../crews/workflows.ts";
import { Ledger } from "../ledger/ledger.ts";
import { describeProblem } from "../model/crew.ts";
import { workflowBlocks, workflowTables } from "../terminal/workflows.ts";
import { listWorkflows, viewWorkflow } from "../workflows/view.ts";
import { openSite } from "../workspace/site.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { invocationOf, tell } from "./tell.ts";

export async function list(flags: Flags): Promise<number> {
  const { workspace, crews, ledger } = openSite(await requireWorkspace(flags));
  const { workflows, problems } = loadWorkflows(workspace.root, crews);
  const definitions = workflows.map(({ phases, ...rest }) => ({ ...rest, phases: phases.map(({ name }) => name) }));
  const result = { workflows: await listWorkflows(ledger), definitions, problems: problems.map(describeProblem) };
  return tell(flags, result, (shown, pen) => workflowTables(shown, pen));
}

/** `mustGoWell`: a workflow that has failed is then exit 1. */
export async function show(flags: Flags, id: string, mustGoWell = false): Promise<number> {
  const view = await viewWorkflow(new Ledger((await requireWorkspace(flags)).dataDir), id, invocationOf(flags));
  return tell(flags, view, workflowBlocks, mustGoWell && view.status === "failed" ? 1 : 0);
}
