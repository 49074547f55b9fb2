// A local run's transcript, as it was written, for a person to read.
import { closeSync, createReadStream, existsSync, fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Line, TRANSCRIPT_FILES, lineSchema } from "../model/local-run.ts";

export type Logged = Line & { path: string; line: number };

function parse(text: string): Line | undefined {
  try {
    return lineSchema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined; // a crash cut it short
  }
}

/** Each call gives the lines that are new since the last. */
export function logReader(dir: string): () => Promise<Logged[]> {
  /** By inode, which a file keeps when it becomes the older one. On Windows a number cannot hold one. */
  const places = new Map<bigint, { offset: number; line: number }>();
  async function readOn(path: string): Promise<Logged[]> {
    if (!existsSync(path)) return [];
    const fd = openSync(path, "r");
    try {
      const { ino, size } = fstatSync(fd, { bigint: true });
      const known = places.get(ino);
      const { offset, line } = known && known.offset <= size ? known : { offset: 0, line: 1 };
      const bytes = await buffer(createReadStream(path, { fd, start: offset, autoClose: false }));
      const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
      const texts = whole.toString().split("\n").slice(0, -1);
      places.set(ino, { offset: offset + whole.length, line: line + texts.length });
      return texts.flatMap((text, index) => {
        const parsed = parse(text);
        return parsed ? { ...parsed, path, line: line + index } : [];
      });
    } finally {
      closeSync(fd);
    }
  }
  const [older, newer] = TRANSCRIPT_FILES;
  return async () => [...(await readOn(join(dir, older))), ...(await readOn(join(dir, newer)))];
}
