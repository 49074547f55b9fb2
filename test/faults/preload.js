// Loaded into one foreman process with --import. It counts the steps at which that process changes a file or starts a
// program, and from step `at` on makes something go wrong for it. The machine, and the programs it starts, see nothing.
import children from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { constants } from "node:os";

/** `share` is how much of a write still lands. `log` gets a line for each step. `only` names the one function that counts. */
const { kind, at, only, share, jumpMs, log, dataDir } = JSON.parse(process.env.FOREMAN_FAULT);
delete process.env.FOREMAN_FAULT;
delete process.env.NODE_OPTIONS;

const { writeSync, existsSync } = fs;
const logFd = fs.openSync(log, "a");
let steps = 0;

function step(words) {
  if (only && !words.startsWith(only)) return -Infinity;
  writeSync(logFd, `${words}\n`);
  return steps++;
}

const RealDate = Date;
const now = () => RealDate.now() + (steps > at ? jumpMs : 0);
if (kind === "clock")
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === "now" ? now : target[key]),
  });

const WORDS = { ENOSPC: "no space left on device", EROFS: "read-only file system" };

/** As Node words it: a failed write names no file. */
function failure(code, syscall, path) {
  const message = `${code}: ${WORDS[code]}, ${syscall}${syscall === "write" ? "" : ` '${path}'`}`;
  return Object.assign(new Error(message), { code, errno: -constants.errno[code], syscall });
}

const die = () => process.kill(process.pid, "SIGKILL");
const paths = new Map();
const always = () => true;

/** For each function: its system call, and whether these arguments change anything. */
const CALLS = {
  openSync: ["open", (_, flags = "r") => (typeof flags === "string" ? flags !== "r" : (flags & 3) !== 0)],
  writeSync: ["write", (fd) => paths.has(fd)],
  writeFileSync: ["write", always],
  appendFileSync: ["write", always],
  mkdirSync: ["mkdir", (path) => !existsSync(path)],
  renameSync: ["rename", always],
  linkSync: ["link", always],
  rmSync: ["rm", existsSync],
  rmdirSync: ["rmdir", always],
  chmodSync: ["chmod", always],
  truncateSync: ["truncate", always],
};

function strike(name, syscall, real, args) {
  const path = paths.get(args[0]) ?? String(args[0]);
  const count = step(`${name} ${path}`);
  const writePart = (part) => {
    const bytes = Buffer.from(args[1]);
    const start = bytes.subarray(0, Math.floor(bytes.length * part));
    return name === "writeSync" ? real(args[0], start) : real(args[0], start, args[2]);
  };
  if (count < at) return real(...args);
  if (kind === "kill") {
    if (syscall === "write") writePart(share);
    die();
  }
  if (kind === "read-only" && path.startsWith(dataDir)) throw failure("EROFS", syscall, path);
  if (kind === "full" || (kind === "briefly-full" && count === at)) {
    // As write(2) does, a single write that finds some room says how much it took, and does not fail.
    const taken = syscall === "write" ? writePart(count === at ? share : 0) : 0;
    if (taken) return taken;
    const makesFile = syscall === "open" && count === at && !existsSync(path);
    if (syscall === "write" || syscall === "mkdir" || makesFile) throw failure("ENOSPC", syscall, path);
  }
  return real(...args);
}

/** Node's own functions call each other, and that makes no further step. */
let isInside = false;
for (const [name, [syscall, changes]] of Object.entries(CALLS)) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (isInside || !changes(...args)) return real(...args);
    isInside = true;
    try {
      const result = strike(name, syscall, real, args);
      if (syscall === "open") paths.set(result, String(args[0]));
      return result;
    } finally {
      isInside = false;
    }
  };
}

const { closeSync } = fs;
fs.closeSync = (fd) => {
  paths.delete(fd);
  closeSync(fd);
};

// A kill comes just after the start, so that the program runs on with nobody to hear its answer.
const { spawn } = children;
children.spawn = (...args) => {
  const child = spawn(...args);
  const words = child.spawnargs.join(" ").replaceAll("\n", " ");
  if (step(`spawn ${child.pid} ${words}`) >= at && kind === "kill") die();
  return child;
};

syncBuiltinESMExports();
