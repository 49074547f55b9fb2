// Reads a log from where the last reading stopped. Agents only append, so nothing is parsed twice.
import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { ForemanError } from "../../errors.ts";
import { MIB } from "../../files/text.ts";
import type { Fields } from "../grok/fields.ts";
import { rowOf } from "./row.ts";

export interface Reader<L> {
  blank: () => L;
  readRow: (log: L, row: Fields, line: number) => void;
  /** All that `readRow` would use of a whole line, where that can be had for less than parsing it. */
  skim?: (log: L, line: Buffer) => Fields | undefined;
}

export interface Progress<L> {
  /** The file's identity, size and times when it was last read. */
  stamp: string;
  /** How many bytes have been taken in, and the number of the line that the next one belongs to. */
  offset: number;
  line: number;
  /** Of the file's identity, and the bytes at its start and just before the offset. If those change, the file was written anew. */
  digest: number;
  log: L;
}

const CHUNK = MIB;
/** A longer line is passed over. Real ones reach a few MiB, with an image in them. */
const MAX_LINE = 64 * MIB;
const SAMPLE = 512;
const NEWLINE = 10;

const chunk = Buffer.allocUnsafe(CHUNK);

function digestOf(fd: number, ino: number, offset: number): number {
  const length = Math.min(SAMPLE, offset);
  const sample = (position: number) => chunk.subarray(0, readSync(fd, chunk, 0, length, position));
  const start = crc32(sample(0), crc32(String(ino)));
  return crc32(sample(offset - length), start);
}

/** A last row that was taken with no line break after it was a row only if one comes next. */
function isAtBreak(fd: number, offset: number): boolean {
  return offset === 0 || /\n|\r$/.test(chunk.toString("latin1", 0, readSync(fd, chunk, 0, 2, offset - 1)));
}

function readOn<L>(fd: number, progress: Progress<L>, { readRow, skim }: Reader<L>): void {
  let pieces: Buffer[] = [];
  let position = progress.offset;
  const take = (last: Buffer, end: number, isWhole: boolean) => {
    if (end - progress.offset > MAX_LINE) return false;
    const bytes = pieces.length > 0 ? Buffer.concat([...pieces, last]) : last;
    const row = (isWhole ? skim?.(progress.log, bytes) : undefined) ?? rowOf(bytes);
    try {
      if (row) readRow(progress.log, row, progress.line);
    } catch (error) {
      // JSON can nest deeper than the call stack. Such a row is passed over like any unknown one.
      if (!(error instanceof RangeError)) throw error;
    }
    return row !== undefined;
  };
  for (let size = readSync(fd, chunk, 0, CHUNK, position); size > 0; size = readSync(fd, chunk, 0, CHUNK, position)) {
    const bytes = chunk.subarray(0, size);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      take(bytes.subarray(start, end), position + end, true);
      pieces = [];
      start = end + 1;
      progress.offset = position + start;
      progress.line++;
    }
    position += size;
    pieces = position - progress.offset > MAX_LINE ? [] : [...pieces, Buffer.from(bytes.subarray(start))];
  }
  // A last line with no line break is whole if it parses, and else still being written.
  if (position > progress.offset && take(Buffer.alloc(0), position, false)) progress.offset = position;
}

export function readLog<L>(
  path: string,
  stamp: string,
  before: Progress<L> | undefined,
  reader: Reader<L>,
): Progress<L> {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const { size, ino } = fstatSync(fd);
    // A file that changed without growing was not appended to.
    const goesOn =
      before !== undefined &&
      size > before.offset &&
      digestOf(fd, ino, before.offset) === before.digest &&
      isAtBreak(fd, before.offset);
    const progress: Progress<L> = goesOn
      ? { ...before, stamp }
      : { stamp, offset: 0, line: 1, digest: 0, log: reader.blank() };
    readOn(fd, progress, reader);
    if (!goesOn && readSync(fd, chunk, 0, 2, 0) === 2 && [0xff_fe, 0xfe_ff].includes(chunk.readUInt16BE()))
      throw new ForemanError(`${path} has been saved again as UTF-16, which no agent writes`, "Save it as UTF-8.");
    return { ...progress, digest: digestOf(fd, ino, progress.offset) };
  } finally {
    closeSync(fd);
  }
}
