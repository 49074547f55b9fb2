// Plays a night of fixture data over and over, in nine beats. Flags: --port N, --seconds N (of each beat)
import { setTimeout as sleep } from "node:timers/promises";
import { importSource } from "./support/import-source.mjs";
import { createStage, flagsOf } from "./support/stage.mjs";

const { port, seconds } = flagsOf({ seconds: 4 });
const { BEATS, accountAt } = await importSource("fixtures/demo/beats.ts");
const stage = createStage();
stage.show(accountAt(BEATS[0].at), BEATS[0].at);
console.log(`A night of fixture data plays at ${await stage.serve(port)}  (Ctrl-C to stop)`);

for (;;) {
  for (const [index, { at, fires, caption }] of BEATS.entries()) {
    stage.show(accountAt(at), at);
    console.log(`${index + 1}/${BEATS.length}  ${(fires ?? "").padEnd(16)}  ${caption}`);
    await sleep(Math.max(0.1, seconds) * 1000);
  }
  stage.forget();
}
