import { resolve } from "node:path";
import { createWorkspace } from "../workspace/create.ts";
import { type Flags, print, workspaceOf } from "./context.ts";

export async function run(flags: Flags): Promise<number> {
  if (flags.demo) {
    const { root } = await workspaceOf(flags, { reset: true });
    print(flags, { root, demo: true }, () => `Reset the demo, fixture data in ${root}\nNext: foreman --demo board`);
    return 0;
  }
  const root = resolve(flags.C ?? ".");
  const created = createWorkspace(root);
  const made = [`Made a workspace in ${root}`, ...created.map((name) => `  ${name}`), "Next: foreman doctor"];
  print(flags, { root, created }, () =>
    created.length > 0 ? made.join("\n") : `${root} is a workspace already. Nothing changed.`,
  );
  return 0;
}
