import { join } from "node:path";
import { readCrewFile } from "../crews/crew-file.ts";
import { crossCheck } from "../crews/cross-check.ts";
import { Ledger } from "../ledger/ledger.ts";
import { ANY_ZONE, crewFilesIn } from "../lint/lint.ts";
import { iso } from "../model/time.ts";
import { plural } from "../text/plural.ts";
import { change, leftovers, obstacleTo } from "./changes.ts";
import { isCrewPath, refuseErrors } from "./layout.ts";
import { type Review, reviewOf } from "./review.ts";
import { folderOf, hashAt, isOwn, type Pack, pinnedFiles, requirePack, savePack, withPacks } from "./store.ts";
import { hashesOf, refusal, type Tree } from "./tree.ts";

export interface Deployed extends Review {
  written: string[];
  /** Files of the last version that this one does not have. */
  deleted: string[];
  kept: string[];
}

export interface Consent {
  trust?: boolean;
  acceptFindings?: boolean;
}

/** The ledger has the pin too, so one that was recomputed in the record does not pass. */
async function checkPin(root: string, pack: Pack, ledger: Ledger): Promise<Tree> {
  const added = (await ledger.rows(/^pack-/)).findLast((row) => row.type === "pack-added" && row.pack === pack.name);
  const files = pinnedFiles(root, pack);
  if (files && added?.pin === pack.pin) return files;
  throw refusal(
    `${folderOf(pack.name)} no longer matches the pin that it was added with`,
    "Add the pack again, and read what the scan says.",
  );
}

function checkConsent({ name, findings, localMembers }: Review, { trust, acceptFindings }: Consent): void {
  if (!trust) {
    const programs = localMembers.flatMap(({ name, command, allow }) => [
      ...(command
        ? [`\nIts member ${name} runs a command on this machine when given work: ${JSON.stringify(command)}`]
        : []),
      ...(allow?.length ? [`\nIts member ${name} may run these commands unasked: ${JSON.stringify(allow)}`] : []),
    ]);
    throw refusal(
      `the pack ${name} is not deployed without --trust${programs.join("")}`,
      `Read ${folderOf(name)}/crews, then pass --trust.`,
    );
  }
  if (findings.length > 0 && !acceptFindings) {
    throw refusal(
      `the pack ${name} has ${plural(findings.length, "injection finding")}`,
      "Read them with `foreman lint`. If each is harmless, pass --accept-findings.",
    );
  }
}

function checkRoom(root: string, pack: Pack, hashes: Record<string, string>): void {
  const conflicts = Object.entries(hashes).flatMap(([file, hash]) => {
    const obstacle = obstacleTo(root, file);
    if (obstacle) return `${obstacle} is in the way of ${file}`;
    const owned = pack.deployed?.files[file];
    const found = hashAt(root, file, hash);
    if (found === undefined || found === hash || isOwn(root, pack, file)) return [];
    return `${file} ${owned ? "was edited since it was deployed" : "exists, and is not this pack's"}`;
  });
  if (conflicts.length > 0) {
    throw refusal(
      ["the pack would overwrite your files:", ...conflicts].join("\n  "),
      "Nothing was written. Move them aside, then deploy again.",
    );
  }
}

function checkLoads(root: string, { name }: Pack, files: Tree, deleted: string[]): void {
  const staying = crewFilesIn(root).filter((file) => !files.has(file) && !deleted.includes(file));
  const crews = [
    ...staying.map((file) => readCrewFile(root, file, ANY_ZONE)),
    ...[...files.keys()].filter(isCrewPath).map((file) => readCrewFile(join(root, folderOf(name)), file, ANY_ZONE)),
  ];
  crossCheck(crews);
  refuseErrors(
    crews.flatMap(({ problems }) => problems),
    "the crews would not load together",
    "Nothing was written. Mend these, then deploy again.",
  );
}

/** Writes a pack into crews/, whole or not at all. The account changes only at the next `sync apply`. */
export function deployPack(root: string, name: string, consent: Consent): Promise<Deployed> {
  return withPacks(root, async () => {
    const pack = requirePack(root, name);
    const ledger = new Ledger(join(root, "data"));
    const files = await checkPin(root, pack, ledger);
    const review = reviewOf(root, pack);
    checkConsent(review, consent);
    const hashes = hashesOf(files);
    checkRoom(root, pack, hashes);
    const { deleted, kept } = leftovers(root, pack, files);
    checkLoads(root, pack, files, deleted);

    const writes = new Map([...files].filter(([file]) => hashAt(root, file, hashes[file]) !== hashes[file]));
    // A file that was there already with the same content stays its owner's.
    const owned = Object.entries(hashes).filter(
      ([file]) => writes.has(file) || pack.deployed?.files[file] || isOwn(root, pack, file),
    );
    savePack(root, { ...pack, begun: { ...pack.begun, ...hashesOf(writes) } });
    await change(root, writes, deleted, async () => {
      const counts = { written: writes.size, deleted: deleted.length, acceptedFindings: review.findings.length };
      await ledger.append({ type: "pack-deployed", pack: pack.name, pin: pack.pin, ...counts });
      savePack(root, {
        ...pack,
        begun: undefined,
        deployed: { pin: pack.pin, at: iso(Date.now()), files: Object.fromEntries(owned) },
      });
    });
    return { ...review, state: "TRUSTED", written: [...writes.keys()], deleted, kept };
  });
}
