import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const shared = {
  setupFiles: ["test/support/setup.js"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000 } },
};

const SLOWEST = [
  "test/acceptance/{local-*,workflow*,feature*,manual*,sync*,done*,grants*,beats*}",
  "test/{faults,fuzz,shortcuts,telegram}/**",
  "test/**/{bin,interrupted,lean,close}.test.js",
  "test/sources/{contract,merge,gbot}.test.js",
];

// `npm test` needs no browser and no real agent, so the tests that do are projects of their own.
export default defineConfig({
  test: {
    // Most of the time goes to waiting on processes, so a small machine is not left with one worker.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      { test: { ...shared, name: "default", include: ["test/**/*.test.js"], exclude: ["test/{browser,agents}/**"] } },
      {
        test: {
          ...shared,
          name: "brief",
          include: ["test/**/*.test.js"],
          exclude: ["test/{browser,agents}/**", ...SLOWEST],
        },
      },
      { test: { ...shared, name: "browser", include: ["test/browser/**/*.test.js"] } },
      { test: { ...shared, name: "agents", include: ["test/agents/*.test.js"], testTimeout: 120_000 } },
    ],
  },
});
