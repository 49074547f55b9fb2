// Stands in for br and bd, as their sources have them. Its beads are in tracker.json, in the folder that it runs in.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const { beads, fault } = JSON.parse(readFileSync("tracker.json", "utf8"));
const id = Object.keys(beads).find((each) => each.startsWith(args.at(-1)));
appendFileSync("calls.jsonl", `${JSON.stringify(args)}\n`);

if (args[0] === "show") {
  const data = [{ id, status: beads[id] }];
  console.log(fault === "garbles" ? "Oops" : JSON.stringify(fault === "wraps" ? { schema_version: 1, data } : data));
} else if (fault === "declines") console.log("Skipped: blocked by p-0");
else if (fault === "fails") {
  console.error("database is locked");
  process.exitCode = 1;
} else {
  if (fault !== "kills before")
    writeFileSync("tracker.json", JSON.stringify({ beads: { ...beads, [id]: "closed" }, fault }));
  if (fault?.startsWith("kills")) process.kill(process.ppid, "SIGKILL");
}
