// Ratios, each measured side by side in this one run. Name a part to run only that: npm run bench -- report
import { cpus } from "node:os";
import { benchBoard, benchWeek } from "./bench/board.mjs";
import { benchCommands } from "./bench/commands.mjs";
import { benchLedger } from "./bench/ledger.mjs";
import { benchLocal } from "./bench/local.mjs";
import { benchReport } from "./bench/report.mjs";

const PARTS = {
  report: benchReport,
  local: benchLocal,
  ledger: benchLedger,
  commands: benchCommands,
  board: benchBoard,
  week: benchWeek,
};
const wanted = process.argv.slice(2);

console.log(`Node ${process.versions.node}, ${process.platform}, ${cpus().length} cores`);
for (const [name, run] of Object.entries(PARTS)) if (wanted.length === 0 || wanted.includes(name)) await run();
