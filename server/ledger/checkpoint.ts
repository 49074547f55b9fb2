// Spares a long ledger's readers from parsing and hashing all of it. It can always be made again, and at the least
// doubt it gives nothing, so that the whole chain is read.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { explain } from "../errors.ts";
import { OWNER_ONLY } from "../files/private.ts";
import { MIB } from "../files/text.ts";
import { writeWhole } from "../files/whole.ts";
import { type Head, type Row, START, VERSION, isSealed, parseRow } from "./row.ts";

/** A shorter ledger is read whole, and a checkpoint that this much has followed is made again. */
export const STRIDE = MIB / 8;

interface Checkpoint extends Head {
  version: 1;
  /** The bytes that were found sound, and their checksum. Each reader takes that again, so it misses no edit. */
  size: number;
  crc: number;
  /** By the type of row: where each stretch of such rows starts and ends. */
  spans: Record<string, string>;
}

const NONE: Checkpoint = { version: 1, ...START, size: 0, crc: 0, spans: {} };

/** Its first line is the checksum of its second. */
function load(path: string): Checkpoint {
  const [sum, json = ""] = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  const found = sum === String(crc32(json)) && json ? (JSON.parse(json) as Checkpoint) : NONE;
  return found.version === 1 ? found : NONE;
}

function save(path: string, checkpoint: Checkpoint): void {
  const json = JSON.stringify(checkpoint);
  try {
    writeWhole(path, `${crc32(json)}\n${json}\n`, { mode: OWNER_ONLY, fsync: false, timeout: 0 });
  } catch (error) {
    explain(error); // a folder that cannot be written to only makes the next reading slower
  }
}

function bytesAt(fd: number, start: number, end: number, into = Buffer.allocUnsafe(end - start)): Buffer {
  return into.subarray(0, readSync(fd, into, 0, end - start, start));
}

function crcOf(fd: number, size: number): number {
  const room = Buffer.allocUnsafe(MIB / 4);
  let crc = 0;
  for (let at = 0; at < size; at += room.length)
    crc = crc32(bytesAt(fd, at, Math.min(size, at + room.length), room), crc);
  return crc;
}

const linesOf = (bytes: Buffer) => bytes.toString().split("\n").slice(0, -1);

/** The rows that follow a checkpoint, if each is whole, as foreman writes it, and in its place. */
function following(from: Checkpoint, tail: Buffer): { rows: Row[]; next: Checkpoint } | undefined {
  const spans = new Map<string, number[]>();
  const rows: Row[] = [];
  let { seq, hash, size } = from;
  for (const line of linesOf(tail)) {
    const row = parseRow(line);
    if (row?.version !== VERSION || row.seq !== seq + 1 || row.prev !== hash || !isSealed(line, row)) return undefined;
    const end = size + Buffer.byteLength(line) + 1;
    const own = spans.get(row.type) ?? [];
    if (own.at(-1) === size) own[own.length - 1] = end;
    else own.push(size, end);
    spans.set(row.type, own);
    rows.push(row);
    [seq, hash, size] = [row.seq, row.hash, end];
  }
  if (size !== from.size + tail.length) return undefined;
  const all = new Map(Object.entries(from.spans));
  for (const [type, own] of spans) all.set(type, [all.get(type) ?? [], own].flat().join());
  return { rows, next: { version: 1, seq, hash, size, crc: crc32(tail, from.crc), spans: Object.fromEntries(all) } };
}

function rowsBefore(fd: number, { spans }: Checkpoint, wanted: RegExp): Row[] {
  const rows: Row[] = [];
  for (const [, listed] of Object.entries(spans).filter(([type]) => wanted.test(type))) {
    const edges = listed.split(",").map(Number);
    for (let index = 0; index < edges.length; index += 2)
      for (const line of linesOf(bytesAt(fd, edges[index] ?? 0, edges[index + 1] ?? 0)))
        rows.push(JSON.parse(line) as Row);
  }
  return rows.sort((a, b) => a.seq - b.seq);
}

/** The rows whose type is `wanted`, of a ledger that is sound and reaches `kept`. */
export function readOn(ledger: string, path: string, kept: Head, wanted: RegExp): Row[] | undefined {
  const fd = openSync(ledger, "r");
  try {
    const { size } = fstatSync(fd);
    const stored = load(path);
    const from = stored.size <= size && stored.seq <= kept.seq && crcOf(fd, stored.size) === stored.crc ? stored : NONE;
    const read = following(from, bytesAt(fd, from.size, size));
    if (!read || (read.rows[kept.seq - from.seq - 1] ?? from).hash !== kept.hash) return undefined;
    if (size - from.size >= STRIDE && read.next.seq === kept.seq) save(path, read.next);
    return [...rowsBefore(fd, from, wanted), ...read.rows.filter(({ type }) => wanted.test(type))];
  } finally {
    closeSync(fd);
  }
}
