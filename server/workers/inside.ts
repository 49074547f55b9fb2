// Where a path that an agent names really leads.
import { lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";

const MAX_LENGTH = 4096;
const MAX_LINKS = 40;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;
/** Agents expand a home folder, a variable or a URL, each in its own way. */
const UNSURE = /^(?:$|[\s~$%@"']|[a-z][a-z\d+.-]+:)|\0/i;

/** As the system walks it, which `realpath` does only for what exists. Undefined if it cannot be walked. */
export function followed(path: string): string | undefined {
  let at = parse(path).root;
  const ahead = path.slice(at.length).split(SEPARATOR);
  let links = 0;
  try {
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      at = join(at, name);
      if (!lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
      if (++links > MAX_LINKS) return undefined;
      const target = readlinkSync(at);
      const { root } = parse(target);
      at = resolve(dirname(at), root);
      ahead.unshift(...target.slice(root.length).split(SEPARATOR));
    }
    return at;
  } catch {
    return undefined;
  }
}

/** The names that lead from `folder` down to `path`. Undefined if it lies elsewhere. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const names = way.split(sep).filter(Boolean);
  return isAbsolute(way) || names[0] === ".." ? undefined : names;
}

/**
 * Each place that `path` can mean, seen from the real folder `from`. A program may take `link/..` away before it opens
 * a path, or leave it to the system, and the two end in different places. Undefined if that cannot be told.
 */
export function placesOf(path: string, from: string): string[] | undefined {
  if (path.length > MAX_LENGTH || UNSURE.test(path)) return undefined;
  const places = [isAbsolute(path) ? path : from + sep + path, resolve(from, path)].map(followed);
  return places.every((place) => place !== undefined) ? [...new Set(places)] : undefined;
}
