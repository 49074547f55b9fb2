import { createHash } from "node:crypto";

const MAX_LENGTH = 120;

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

/** Windows takes these for devices, with any ending. */
const DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;

/** Whether Windows keeps a file under just this name. After a colon comes a hidden stream of another file. */
export const isFitForWindows = (name: string): boolean => !DEVICE.test(name) && !/[<>:"|?*]|[. ]$/.test(name);

/** A file name of its own for any id, also where the file system ignores letter case. */
export function fileNameOf(id: string): string {
  if (id.length <= MAX_LENGTH && /^[a-z0-9_-]+$/.test(id) && isFitForWindows(id)) return id;
  return `${id.replace(/[^\w-]/g, "_").slice(0, 60)}~${sha256(id).slice(0, 16)}`;
}
