import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makePrivateDir, prepareDataDir } from "../files/private.ts";
import { writeWhole } from "../files/whole.ts";
import { WRITTEN, schemaFile, schemaText } from "../schemas/written.ts";
import { CONFIG_FILE, workspaceAt } from "./workspace.ts";

/** Where git ignores it, so that each machine has the schemas of its own foreman, under the same relative path. */
const schemaPath = (name: string) => `data/schemas/${schemaFile(name)}`;

const CREWS_README = `# Crews

Each \`<name>.yaml\` in this folder declares a crew. \`foreman doctor --declared\` checks them.

\`\`\`yaml
# yaml-language-server: $schema=../${schemaPath("crew")}
name: night
bots:
  - name: Scout
    instructions: Watch the build, and report what breaks.
    agent_budget: 40 # messages a shift
    routines:
      - { name: morning-report, schedule: "0 9 * * *", prompt: Report on the night. }
\`\`\`
`;

/** Brings the editors' schemas up to date, and names those that it wrote. */
function writeSchemas(root: string): string[] {
  return Object.entries(WRITTEN).flatMap(([name, schema]) => {
    const path = join(root, schemaPath(name));
    const text = schemaText(schema);
    if (existsSync(path) && readFileSync(path, "utf8") === text) return [];
    makePrivateDir(dirname(path));
    writeWhole(path, text);
    return schemaPath(name);
  });
}

/** Gives a folder what it lacks of a workspace, and overwrites nothing of a person's. Returns the files that it made. */
export function createWorkspace(root: string, files: Record<string, string> = {}): string[] {
  const wanted = {
    [CONFIG_FILE]: `{\n  "$schema": "./${schemaPath("config")}",\n  "version": 1\n}\n`,
    "spec.json": '{\n  "version": 1,\n  "entries": []\n}\n',
    "crews/README.md": CREWS_README,
    ...files,
  };
  const missing = [...Object.keys(wanted), "data/.gitignore"].filter((name) => !existsSync(join(root, name)));
  for (const [name, text] of Object.entries(wanted).filter(([file]) => missing.includes(file))) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeWhole(join(root, name), text);
  }
  prepareDataDir(workspaceAt(root).dataDir);
  return [...missing, ...writeSchemas(root)];
}
