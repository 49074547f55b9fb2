// Paths on the computer that all hosted bots share.
import { posix } from "node:path";

/** Where a bot keeps files. Under other roots, "/api/users" is as likely a route as a file. */
const ROOTS = "workspace|home|root|tmp|var|opt|srv|mnt|data|etc";
/** Before a colon, these put a path on another machine or a drive. Any other word is a label, as in "Output:". */
const ELSEWHERE = String.raw`[@.][\w-]{1,63}|\b\w|\b(?:scp|sftp|rsync|cp) [^\n]{1,200}`;
const PATH = new RegExp(
  String.raw`file://(?:localhost)?(/[^\s"'<>)\]]{1,1000})|([\`"“'‘])((?:~|/(?:${ROOTS}))/[^\n\`"”'’]{1,1000})[\`"”'’]|(?=[~/])(?<![\w./~@%#?-])(?<!(?:${ELSEWHERE}):)((?:~|/(?:${ROOTS}))/[^\s\`"”'’<>()[\]{},;|*。，]{1,1000})`.replaceAll(
    "\\`",
    "`",
  ),
  "gu",
);
const WEB_URL = /\bhttps?:\/\/[^\s"'`<>)\]]+/gi;
const HOME = "/home/box";
const BARE_ROOT = /^\/(?:[^/]+|home\/[^/]+|home\/box\/agent-data|var\/(?:tmp|log))?$/;

function canonical(written: string): string {
  const path = posix.normalize(written.replace(/^~/, HOME)).replace(/(?::\d+){0,2}[.:!?…/]{0,8}$/, "");
  return path.replace(/^\/home\/box\/sand-data(?=\/|$)/, `${HOME}/agent-data`);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Each path that a text names, in one spelling. A bare root is no one's. */
export function pathsIn(text: string): string[] {
  if (!text.includes("/")) return [];
  return [...text.replace(WEB_URL, " ").matchAll(PATH)]
    .flatMap(([, url, , inQuotes, bare]) => {
      if (url) return decoded(url);
      // In quotes a path may hold spaces, but so does a command that opens with one.
      return inQuotes && / [-/~]/.test(inQuotes) ? pathsIn(inQuotes) : (inQuotes ?? bare ?? []);
    })
    .map(canonical)
    .filter((path) => !BARE_ROOT.test(path));
}
