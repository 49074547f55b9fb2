import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, type Pair } from "yaml";
import type { Path } from "../files/problems.ts";

/** Resolving an alias walks the whole document, so each is resolved once. */
const targets = new WeakMap<Node, Node | undefined>();

function resolved(document: Document, node: unknown): unknown {
  if (!isAlias(node)) return node;
  if (!targets.has(node)) targets.set(node, node.resolve(document));
  return targets.get(node);
}

/** A map's own pair for `key`, or else the first that a `<<` brings in. */
function pairOf(document: Document, node: unknown, key: PropertyKey, seen = new Set<unknown>()): Pair | undefined {
  const map = resolved(document, node);
  if (!isMap(map) || seen.has(map)) return undefined;
  seen.add(map);
  const named = (name: PropertyKey) => map.items.find((pair) => isScalar(pair.key) && pair.key.source === name);
  const merged = resolved(document, named("<<")?.value);
  let pair = named(key);
  for (const source of isSeq(merged) ? merged.items : [merged]) pair ??= pairOf(document, source, key, seen);
  return pair;
}

/** The node at `path` (its key, with `onKey`), or else the nearest one that holds it, which is not `exact`. */
export function nodeAt(document: Document, path: Path, onKey = false): { node: Node | null; exact: boolean } {
  let node: Node | null = document.contents;
  for (const [i, step] of path.entries()) {
    const holder = resolved(document, node);
    const pair = pairOf(document, holder, step);
    const item = isSeq(holder) ? holder.items[Number(step)] : undefined;
    const child: unknown = item ?? (onKey && i === path.length - 1 ? pair?.key : (pair?.value ?? pair?.key));
    if (!isNode(child)) return { node, exact: false };
    node = child;
  }
  return { node, exact: true };
}
