import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { BIN } from "../support/bin.js";

/** Starts the built server in `space`, under the official client. */
export async function connect({ dir, env }, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  const errors = [];
  // A line of stdout that is not protocol ends up here.
  client.onerror = (error) => errors.push(error);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, ...flags, "mcp"], cwd: dir, env }),
  );
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  const raw = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    call: async (name, input) => {
      const { isError, content, structuredContent } = await raw(name, input);
      if (isError) throw new Error(content[0].text);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    /** The text of a tool's error. */
    error: async (name, input) => {
      const { isError, content } = await raw(name, input);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}
