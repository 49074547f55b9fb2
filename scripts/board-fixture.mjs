// Serves one frozen shift of fixture data. Flags: --port N
import { flagsOf, stageFrozenShift } from "./support/stage.mjs";

const { port } = flagsOf();
const stage = await stageFrozenShift();
console.log(`One frozen shift of fixture data is at ${await stage.serve(port)}  (Ctrl-C to stop)`);
