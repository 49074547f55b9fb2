import fc from "fast-check";

fc.configureGlobal({ seed: 20_261_215 });
process.env.TZ = "UTC";
// No test may come upon the sessions of whoever runs it.
for (const name of ["CLAUDE_CONFIG_DIR", "CODEX_HOME"]) process.env[name] = "/nonexistent";
