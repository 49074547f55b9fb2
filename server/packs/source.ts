// What a SRC stands for.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import querystring from "node:querystring";
import { fileURLToPath } from "node:url";
import { ForemanError } from "../errors.ts";
import { quote } from "../files/problems.ts";
import { fetchGit } from "./git.ts";
import { fetchTarball, readTarball } from "./tarball.ts";
import { readFolder, refusal, type Tree } from "./tree.ts";

export interface PackSource {
  /** With no credentials and no query: the only form that is stored or printed. */
  shown: string;
  baseName: string;
  fetch(): Tree | Promise<Tree>;
}

const TARBALL = /\.(?:tar|tgz|tar\.gz)$|\/(?:tarball|tar\.gz)(?:\/|$)/i;
const SSH_SHORTHAND = /^\w[\w.-]*@(\w[\w.-]*:(?![:-])[^@]+)$/;
const SCHEMES = new Set(["file:", "git:", "http:", "https:", "ssh:"]);
const FORMS =
  "Give a folder, a tarball by path or http(s) URL, or a git URL (https, ssh, git or file) with an optional #ref.";

const baseNameOf = (path: string): string =>
  (path.split(/[/\\:]/).findLast((step) => step && step !== ".git") ?? "").replace(/\.(?:git|tar|tgz|tar\.gz)$/i, "");

function gitSource(url: string, bare: string, ref: string | undefined): PackSource {
  // Anything else could read as an option or a refspec.
  if (ref && !/^[\p{L}\p{N}_][\p{L}\p{N}_./@+-]*$/u.test(ref))
    throw refusal("what follows # is not a git ref", "Give a branch, a tag or a whole commit id.");
  const shown = ref ? `${bare}#${ref}` : bare;
  return {
    shown,
    baseName: querystring.unescape(baseNameOf(bare)),
    fetch: () => fetchGit({ url, ref: ref || undefined, shown }),
  };
}

function localSource(path: string): PackSource {
  if (["HEAD", "objects", "refs"].every((name) => existsSync(join(path, name))))
    return gitSource(path, path, undefined);
  const fetch = () => (statSync(path).isDirectory() ? readFolder(path, [".git", "node_modules"]) : readTarball(path));
  return { shown: path, baseName: baseNameOf(path), fetch };
}

function urlSource(url: URL, ref: string | undefined): PackSource {
  const shown = `${url.protocol}//${url.host}${url.pathname}`;
  if (url.protocol === "file:" && !url.host && TARBALL.test(url.pathname)) return localSource(fileURLToPath(url));
  if (!url.protocol.startsWith("http") || !TARBALL.test(url.pathname)) return gitSource(url.href, shown, ref);
  return { shown, baseName: querystring.unescape(baseNameOf(url.pathname)), fetch: () => fetchTarball(url, shown) };
}

export function parsePackSource(text: string): PackSource {
  if (existsSync(text)) return localSource(resolve(text));
  const [, place = "", ref] = /^([^#]*)(?:#([^]*))?$/.exec(text.replace(/^git\+/, "")) ?? [];
  if (existsSync(place)) return gitSource(resolve(place), resolve(place), ref);
  const shorthand = SSH_SHORTHAND.exec(place)?.[1];
  if (shorthand) return gitSource(place, shorthand, ref);
  const url = /^\w+:\/\//.test(place) && URL.canParse(place) ? new URL(place) : undefined;
  // An @ in the path is the rest of a password that holds a slash.
  if (
    url &&
    SCHEMES.has(url.protocol) &&
    !url.host.startsWith("-") &&
    !/^\w+:\/\/[^/@]*:[^/@]*\/[^/]*[^/]@/.test(place)
  )
    return urlSource(url, ref);
  // What is not understood may hold a credential anywhere, so it is not repeated.
  if (/^[^/\\]{2,}:|@/.test(text)) throw refusal("foreman does not fetch from such a source", FORMS);
  throw new ForemanError(`there is no file or folder ${quote(text)}`, FORMS);
}
