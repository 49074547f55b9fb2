// A request for permission, from each agent's shape into foreman's, and the answer back.
import type { PermissionOption, RequestPermissionResponse, ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as z from "zod";
import type { Request } from "./worker.ts";

const KINDS: Partial<Record<string, Request["kind"]>> = {
  read: "read",
  search: "read",
  edit: "edit",
  delete: "edit",
  move: "edit",
  execute: "execute",
};

/** ACP leaves a tool's input to the agent, so a path is known by the name of its field. */
const PATH_FIELD = /(?:path|file|filename|dir|directory|directories|root)s?$|^(?:source|destination)$/i;

const command = z.union([z.string(), z.array(z.string())]).optional();
const folder = z.string().optional().catch(undefined);
const shellInput = z.object({
  command,
  cmd: command,
  args: z.array(z.string()).optional(),
  cwd: folder,
  workdir: folder,
});

function pathsIn(value: unknown, field = "", depth = 0): string[] {
  if (typeof value === "string") return PATH_FIELD.test(field) ? [value] : [];
  if (typeof value !== "object" || value === null || depth > 8) return [];
  return Object.entries(value).flatMap(([key, item]) => pathsIn(item, Array.isArray(value) ? field : key, depth + 1));
}

function pathsOf({ locations, content, rawInput }: ToolCallUpdate): string[] {
  return [
    ...(locations ?? []).map(({ path }) => path),
    ...(content ?? []).flatMap((item) => (item.type === "diff" ? [item.path] : [])),
    ...pathsIn(rawInput),
  ];
}

/** `earlier` is what the agent had already told of the same call: a request may hold no more than its id. */
export function requestOf(call: ToolCallUpdate, earlier?: ToolCallUpdate): Request {
  const kind = KINDS[call.kind ?? earlier?.kind ?? ""] ?? "other";
  const input = { ...shellInput.safeParse(earlier?.rawInput).data, ...shellInput.safeParse(call.rawInput).data };
  const program = input.command ?? input.cmd;
  return {
    kind,
    title: call.title ?? earlier?.title ?? "an unnamed tool",
    paths: [...new Set([...pathsOf(call), ...(earlier ? pathsOf(earlier) : [])])].filter(Boolean),
    command: program !== undefined && input.args?.length ? [program, ...input.args].flat() : program,
    cwd: input.cwd ?? input.workdir,
  };
}

/** Leave is only ever given for this once: an "always" would keep later requests from being asked at all. */
export function answerOf(options: PermissionOption[], allowed: boolean): RequestPermissionResponse {
  const kinds = [...(allowed ? ["allow_once"] : []), "reject_once", "reject_always"];
  const [option] = kinds.flatMap((wanted) => options.filter(({ kind }) => kind === wanted));
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}
