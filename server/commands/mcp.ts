import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { openDesk } from "../mcp/desk.ts";
import { createServer } from "../mcp/server.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Flags, monitorOptionsOf, requireWorkspace, workspaceOf } from "./context.ts";
import { monitorOf } from "./look.ts";
import { sessionOf } from "./session.ts";

export async function run(flags: Flags): Promise<number> {
  // A wrong flag ends the server at once. What can be mended while it runs is a tool's error.
  const { now } = monitorOptionsOf(flags);
  await workspaceOf(flags);
  const desk = openDesk({
    now,
    workspace: () => requireWorkspace(flags),
    monitor: () => monitorOf(flags),
    session: () => sessionOf(flags),
  });
  serveStdio(() => createServer(desk), {
    onerror: ({ message }) => process.stderr.write(`foreman: ${oneLine(plain(message))}\n`),
  });
  if (process.stdin.isTTY) process.stderr.write("foreman: serving MCP on stdio, for an agent. Ctrl-D ends it.\n");
  // Through `exit`, which stops a gbot that is still reading.
  process.stdin.once("end", () => process.stdout.write("", () => process.exit(0)));
  return 0;
}
