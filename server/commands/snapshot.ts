import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { loadPage } from "../board/page.ts";
import { ForemanError } from "../errors.ts";
import { OWNER_ONLY } from "../files/private.ts";
import { writeWhole } from "../files/whole.ts";
import { boardViews } from "../shift/board-view.ts";
import type { Inputs } from "../shift/judge.ts";

export interface SnapshotFlags {
  html?: string;
  png?: string;
}

function write(path: string, content: string | Buffer): void {
  if (existsSync(path) && !statSync(path).isFile())
    throw new ForemanError(`${path} is not a plain file`, "Name a file to write.");
  if (!existsSync(dirname(resolve(path))))
    throw new ForemanError(`the folder of ${path} does not exist`, "Make it first, or name another file.");
  writeWhole(path, content, { mode: OWNER_ONLY });
}

/** Writes the board as one self-contained page, as a picture, or both. Each file is replaced whole. */
export async function writeSnapshots({ html, png }: SnapshotFlags, inputs: Inputs): Promise<void> {
  const { roster, sessions = [] } = inputs.observation;
  const bots = [...(roster ?? []), ...sessions.map(({ agent }) => agent)].map(({ id }) => id);
  const view = boardViews(inputs)({ night: true, bots: html === undefined ? [] : bots });
  const page = loadPage(view).html;
  if (html !== undefined) write(html, page);
  if (png === undefined) return;
  const { picture, isCut } = await (await import("../browser/picture.ts")).pictureOf(page, view.cards.length);
  write(png, picture);
  if (isCut)
    process.stderr.write(
      `foreman: the board is too tall for one picture, so ${png} shows its top. --html holds it all.\n`,
    );
}
