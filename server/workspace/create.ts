import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { prepareDataDir } from "../files/private.ts";
import { CONFIG_FILE, workspaceAt } from "./workspace.ts";

const CREWS_README = `# Crews

Each \`<name>.yaml\` in this folder declares a crew. \`foreman doctor --declared\` checks them.

\`\`\`yaml
name: night
bots:
  - name: Scout
    instructions: Watch the build, and report what breaks.
    agent_budget: 40 # messages a shift
    routines:
      - { name: morning-report, schedule: "0 9 * * *", prompt: Report on the night. }
\`\`\`
`;

/** Gives a folder what it lacks of a workspace, and overwrites nothing. Returns the files that it made. */
export function createWorkspace(root: string, files: Record<string, string> = {}): string[] {
  const wanted = {
    [CONFIG_FILE]: '{\n  "version": 1\n}\n',
    "spec.json": '{\n  "version": 1,\n  "entries": []\n}\n',
    "crews/README.md": CREWS_README,
    ...files,
  };
  const missing = [...Object.keys(wanted), "data/.gitignore"].filter((name) => !existsSync(join(root, name)));
  for (const [name, text] of Object.entries(wanted).filter(([file]) => missing.includes(file))) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  prepareDataDir(workspaceAt(root).dataDir);
  return missing;
}
