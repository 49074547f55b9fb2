import { loadWorkflows } from "../crews/workflows.ts";
import { type Crew, describeProblem } from "../model/crew.ts";
import { plural } from "../text/plural.ts";
import type { Check } from "./check.ts";

const name = "crews";

/** The workspace's own workflow files. */
export function checkWorkflows(root: string, crews: Crew[]): Check[] {
  const { workflows, problems } = loadWorkflows(root, crews);
  return [
    ...workflows.flatMap(({ file, phases }): Check[] =>
      file ? [{ name, status: "ok", detail: `${file}: ${plural(phases.length, "phase")}` }] : [],
    ),
    ...problems.map((problem): Check => ({
      name,
      status: problem.severity === "error" ? "fail" : "warn",
      detail: describeProblem(problem),
    })),
  ];
}
