// /constitution and /techstack: the files of the repository that every new workflow heeds.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { readWritten } from "../files/problems.ts";
import { writeWhole } from "../files/whole.ts";
import { putBlob } from "../ledger/blobs.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { originOf } from "../workers/repository.ts";
import { MEMORY_FILES, memoryPath, readMemory } from "../workflows/project.ts";
import { attachAll } from "./announce.ts";
import { repoOf } from "./decide.ts";
import type { Turn } from "./desk.ts";
import { withFile } from "./words.ts";

type Memory = keyof typeof MEMORY_FILES;

const NAMES: Record<Memory, string> = { constitution: "constitution", techStack: "tech stack" };

async function show(turn: Turn, repo: string, memory: Memory): Promise<void> {
  const text = turn.conceal(readMemory(repo)[memory]);
  const how = "To set it, put its whole text after the command.";
  const post = text
    ? withFile(how, { name: posix.basename(MEMORY_FILES[memory]), text })
    : { text: `There is no ${NAMES[memory]} yet. ${how}` };
  await turn.send(paragraphs(await attachAll(turn, post), post.text));
}

/** The file may never have been committed, so the ledger has its old text before it is replaced. */
async function set(turn: Turn, repo: string, memory: Memory, typed: string): Promise<void> {
  const { ledger, by, foreman } = turn;
  const file = MEMORY_FILES[memory];
  const path = memoryPath(repo, file);
  const before = existsSync(path) ? readWritten(path) : null;
  const after = `${plain(typed)}\n`;
  await ledger.append({ type: "memory-set", repo, file, by, blob: putBlob(ledger.dataDir, { before, after }) });
  writeWhole(path, after);
  await turn.send(
    paragraphs(
      `Saved the ${NAMES[memory]}, ${plural(after.length - 1, "character")}, in ${file}. It is not committed. Workflows that start from now on heed it.`,
      before !== null && `The text that it replaced is kept: ${foreman} audit --type memory-set --json`,
    ),
  );
}

export const remembering = (memory: Memory) => async (turn: Turn, typed: string) => {
  const shop = await turn.openShop();
  const { repo } = await originOf(shop, repoOf(shop));
  await (typed ? set(turn, repo, memory, typed) : show(turn, repo, memory));
};
