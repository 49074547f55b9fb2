import { loadAccount } from "../../fixtures/account/state-file.ts";
import { workspace } from "../support/bin.js";
import { shapeOf } from "./accounts.js";

/** A workspace of `files` for the built bin, with the rest as its simulated account. */
export function syncing({ files, config, agents = [], threads = {}, faults = [], dialect = "0.2" }) {
  const space = workspace({ files, config });
  const { file, calls } = space.simulate({ agents, threads, faults, dialect });
  return {
    ...space,
    file,
    plan: (...args) => space.run("sync", "plan", ...args),
    apply: (...args) => space.run("sync", "apply", "--approve", ...args),
    account: () => loadAccount(file),
    shape: () => shapeOf(loadAccount(file)),
    change: (more) => space.simulate({ ...loadAccount(file), ...more }),
    writes: () => calls().filter(({ argv }) => argv.some((word) => /^(create|update|set|delete)$/.test(word))),
  };
}
