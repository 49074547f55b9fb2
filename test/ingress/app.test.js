import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { surplusOf } from "../../server/ingress/retention.ts";
import { Shelf } from "../../server/ingress/shelf.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { ENV, HOOKS, NOW, filesIn, github, ingress, secretsIn, standard } from "./rig.js";

const OTHER = Buffer.from("fig".repeat(10)).toString("base64");
const full = () => Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall: "write" });

afterEach(() => vi.restoreAllMocks());

describe.each([
  ["ci", github],
  ["report", standard],
])("the hook %s", (hook, signed) => {
  it("keeps the bytes and the needed headers for the owner, and checks in", async () => {
    const rig = await ingress();
    const body = '\ufeff{ "a":  "é" }\r\n';
    const delivery = await signed({ id: "one", body });
    delivery.headers.Cookie = "crumbs";
    expect(await rig.post(delivery)).toBe("200 verified");
    expect(readFileSync(rig.list()[0].path)).toEqual(Buffer.from(body));
    expect(await rig.rows()).toMatchObject([
      {
        type: "check-in",
        name: "Scout",
        routine: "report",
        hook,
        delivery: "one",
        receivedAt: "2027-01-04T09:00:00.000Z",
      },
    ]);
    for (const path of filesIn(rig.dataDir)) {
      expect(statSync(path).mode & 0o777).toBe(0o600);
      expect(readFileSync(path, "utf8")).not.toContain("crumbs");
    }
  });

  it("counts a delivery once: after a forgery, sent many at once, and across a restart", async () => {
    const rig = await ingress();
    const same = { id: "one", body: "{}" };
    expect(await rig.post(signed({ ...same, secret: OTHER }))).toBe("401 rejected");
    const answers = await Promise.all([1, 2, 3, 4].map(() => rig.post(signed(same))));
    expect(answers.sort()).toEqual(["200 repeated", "200 repeated", "200 repeated", "200 verified"]);
    await rig.restart();
    expect(await rig.post(signed({ ...same, body: "[]" }))).toBe("200 repeated");
    expect(await rig.rows()).toHaveLength(1);
  });

  it("takes the same body under a new id as new only where the id is signed", async () => {
    const rig = await ingress();
    await rig.post(signed({ body: "{}" }));
    await rig.restart();
    expect(await rig.post(signed({ id: "two", body: "{}" }))).toBe(hook === "ci" ? "200 repeated" : "200 verified");
    expect(await rig.post(signed({ id: "two", body: "[]" }))).toBe(hook === "ci" ? "200 verified" : "200 repeated");
  });

  it("verifies a delivery that quotes the secrets, and stores none of them", async () => {
    const rig = await ingress();
    const body = JSON.stringify([ENV, "[CI_PATH@abc] $&"]);
    expect(await rig.post(signed({ id: ENV.CI_PATH, body }))).toBe("200 verified");
    expect(secretsIn(rig.dataDir, JSON.stringify(rig.list({ bodies: true })))).toEqual([]);
  });

  // A delivery's record is saved three times: captured, judged, and entered in the ledger.
  it.each([
    [2, "captured", 0],
    [3, "verified", 1],
  ])("is recovered a day later when save %i fails", async (failing, left, rows) => {
    const rig = await ingress();
    const { save } = Object.getOwnPropertyDescriptors(Shelf.prototype);
    let saves = 0;
    vi.spyOn(Shelf.prototype, "save").mockImplementation(function (delivery) {
      if (++saves === failing) throw full();
      save.value.call(this, delivery);
    });
    expect(await rig.post(signed({ body: `{"url":"/${ENV.REPORT_PATH}"}` }))).toBe("503");
    expect([rig.statuses(), (await rig.rows()).length]).toEqual([[left], rows]);
    rig.now += 86_400_000;
    await rig.restart();
    await rig.restart();
    expect(rig.list()).toMatchObject([{ status: "verified", checkIn: { recorded: true } }]);
    expect(await rig.rows()).toMatchObject([{ receivedAt: new Date(NOW).toISOString() }]);
  });
});

it("writes no row for a hook that names no routine", async () => {
  const rig = await ingress({ hooks: { ci: { ...HOOKS.ci, bot: undefined, routine: undefined } } });
  expect([await rig.post(github()), await rig.rows()]).toEqual(["200 verified", []]);
});

it("takes bytes that are not text where the scheme signs bytes", async () => {
  const rig = await ingress();
  expect(await rig.post(standard({ body: Buffer.from([0xff, 0, 0xfe]) }))).toBe("200 verified");
});

it("gives every wrong address the same 404, stores nothing and spends no rate", async () => {
  const rig = await ingress({ perMinute: 1 });
  const real = await github();
  const paths = [
    "ci/wrong",
    `ci/${ENV.REPORT_PATH}`,
    `ci/${ENV.CI_PATH}x`,
    `no/${ENV.CI_PATH}`,
    "ci/",
    "ci/%",
    "constructor/x",
  ];
  const wrong = [
    ...paths.map((path) => ({ ...real, path: `/hooks/${path}` })),
    { path: real.path },
    { path: "/api/board" },
  ];
  const answers = new Set();
  for (const request of wrong) {
    const response = await rig.send(request);
    answers.add(JSON.stringify([response.status, [...response.headers], await response.json()]));
  }
  expect([...answers]).toEqual([expect.stringMatching(/^\[404,/)]);
  expect(filesIn(rig.dataDir)).toEqual([]);
  expect(await rig.post(real)).toBe("200 verified");
});

describe("limits", () => {
  it.each([
    [1024, "200 verified", 1],
    [1025, "413", 0],
  ])("a chunked body of %i bytes gets %s", async (size, answer, kept) => {
    const rig = await ingress({ maxBodyKiB: 1 });
    const { body, ...delivery } = await github({ body: "x".repeat(size) });
    const chunks = ReadableStream.from(body.match(/.{1,100}/g).map((chunk) => Buffer.from(chunk)));
    expect(await rig.post({ ...delivery, body: chunks, duplex: "half" })).toBe(answer);
    expect(rig.list()).toHaveLength(kept);
  });

  it("each hook has its own rate, and says how long to wait", async () => {
    const rig = await ingress({ perMinute: 2 });
    await rig.post(github());
    rig.now += 15_000;
    await rig.post(github());
    const response = await rig.send(await github());
    expect([response.status, response.headers.get("Retry-After"), rig.list().length]).toEqual([429, "45", 2]);
    expect(await rig.post(standard())).toBe("200 verified");
    rig.now += 45_000;
    expect([await rig.post(github()), await rig.post(github())]).toEqual(["200 verified", "429"]);
    rig.now -= 3_600_000;
    expect(await rig.post(github())).toBe("200 verified");
  });

  it("a flood of rejected deliveries displaces only rejected ones", async () => {
    const rig = await ingress({ perMinute: 200 });
    await rig.post(github());
    for (let sent = 0; sent < 103; sent++) await rig.post(github({ secret: OTHER }));
    expect(rig.statuses()).toEqual(["verified", ...Array(100).fill("rejected")]);
    expect(filesIn(join(rig.dataDir, "ingress"))).toHaveLength(2 * 101);
    expect(await rig.rows()).toHaveLength(1);
  });

  it("an old body makes room, and its delivery is still known", async () => {
    const rig = await ingress({ keepMiB: 1 });
    const bodies = ["a", "b"].map((letter) => letter.repeat(600_000));
    for (const body of bodies) await rig.post(github({ body }));
    expect(rig.list().map(({ path }) => path !== null)).toEqual([false, true]);
    await rig.restart();
    expect(await rig.post(github({ body: bodies[0] }))).toBe("200 repeated");
  });

  it("the oldest verified record goes after 5000, unless the ledger still lacks it", () => {
    const all = Array.from({ length: 5002 }, (_, id) => ({
      id,
      status: "verified",
      bytes: 1,
      checkIn: { recorded: id > 0 },
    }));
    expect(surplusOf(all, 1)).toEqual({ records: [all[1]], bodies: [] });
  });
});

describe("a disk that fails", () => {
  it("gives 503 and leaves nothing when it is full", async () => {
    const rig = await ingress();
    vi.spyOn(Shelf.prototype, "save").mockImplementationOnce(() => {
      throw full();
    });
    const delivery = await github();
    expect([await rig.post(delivery), filesIn(rig.dataDir)]).toEqual(["503", []]);
    expect(rig.warnings).toEqual([expect.stringContaining("Free some disk space")]);
    expect(await rig.post(delivery)).toBe("200 verified");
  });

  it("gives 503 when the folder cannot be made", async () => {
    const rig = await ingress();
    writeFileSync(join(rig.dataDir, "ingress"), "");
    expect(await rig.post(github())).toBe("503");
  });

  it("gives 503 until the ledger takes the row, and then writes it once", async () => {
    const rig = await ingress();
    const lock = join(rig.dataDir, "audit.lock");
    mkdirSync(lock);
    const delivery = await github();
    expect([await rig.post(delivery), await rig.post(delivery)]).toEqual(["503", "503"]);
    rmSync(lock, { recursive: true });
    expect(await rig.post(delivery)).toBe("200 repeated");
    expect(await rig.rows()).toHaveLength(1);
  });

  it("stops taking deliveries once 100 wait for the ledger", async () => {
    const rig = await ingress({ perMinute: 200 });
    vi.spyOn(Ledger.prototype, "append").mockRejectedValue(full());
    for (let sent = 0; sent < 102; sent++) await rig.post(github());
    expect(rig.list()).toHaveLength(100);
  });

  it("has its half-written files cleared at the start, and a damaged record reported", async () => {
    const rig = await ingress();
    const dir = join(rig.dataDir, "ingress", "ci");
    mkdirSync(dir, { recursive: true });
    for (const name of ["a.body", "a.json.tmp-0123456789abcdef", "b.json"]) writeFileSync(join(dir, name), "{");
    await rig.restart();
    expect(filesIn(dir)).toEqual([join(dir, "b.json")]);
    expect(rig.warnings).toEqual([expect.stringContaining("b.json is not valid JSON")]);
  });
});

it("lists by hook, status, bot and time, and shows a body only when asked, masked", async () => {
  const rig = await ingress();
  await rig.post(github({ id: "a", body: JSON.stringify({ password: "swordfish", ok: 1 }) }));
  rig.now += 1000;
  await rig.post(standard({ id: "b", secret: OTHER, body: "\x1b[2Jhello" }));
  const filters = [
    { hook: "CI" },
    { status: "rejected" },
    { bot: "scout" },
    { from: NOW + 1 },
    { to: NOW },
    { limit: 1 },
  ];
  expect(
    filters.map((wanted) =>
      rig
        .list(wanted)
        .map(({ id }) => id)
        .join(),
    ),
  ).toEqual(["a", "b", "a", "b", "a", "b"]);
  expect(rig.list().map(({ body }) => body)).toEqual([undefined, undefined]);
  expect(rig.list({ bodies: true }).map(({ body }) => body)).toEqual(['{"password":"[masked]","ok":1}', "hello"]);
});
