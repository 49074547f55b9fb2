import { execFileSync } from "node:child_process";

/** Makes `dir` a repository, and gives a way to run git there, apart from this machine's settings. */
export function repository(dir) {
  const env = { PATH: process.env.PATH, HOME: dir, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trim();
  git("init");
  return Object.assign(git, {
    commit() {
      git("add", ".");
      git("commit", "-m", "Declare");
      return git("rev-parse", "HEAD");
    },
  });
}
