import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { checkResultFiles, claimOutput } from "../src/index.ts";
import { clearAbandoned } from "../src/write/staging.ts";
import { folder } from "./support.ts";

const realFs = await vi.importActual<typeof import("node:fs")>("node:fs");
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return {
    ...fs,
    existsSync: vi.fn(fs.existsSync),
    renameSync: vi.fn(fs.renameSync),
    writeFileSync: vi.fn(fs.writeFileSync),
  };
});
afterEach(() => vi.resetAllMocks());

describe("an output folder", () => {
  const newPath = () => join(mkdtempSync(join(folder, "run-")), "out");
  const earlier = () => {
    const path = newPath();
    claimOutput(path).write({ "a.csv": "old", "b.csv": "old" });
    return path;
  };
  const contents = (path: string) =>
    Object.fromEntries(
      readdirSync(path).flatMap((name) =>
        name === ".certeq.json" ? [] : [[name, readFileSync(join(path, name), "utf8")]],
      ),
    );
  function* failing() {
    yield "half";
    throw new Error("disk full");
  }

  test("appears whole or not at all", () => {
    const path = newPath();
    const output = claimOutput(path);
    expect(() => output.write({ "a.csv": "new", "b.csv": failing() })).toThrow("disk full");
    expect(readdirSync(join(path, ".."))).toEqual([]);
    output.write({ "a.csv": ["one", Buffer.from("two")] });
    expect(contents(path)).toEqual({ "a.csv": "onetwo" });
  });

  test("keeps an earlier result unless forced, and also when the new one fails", () => {
    const path = earlier();
    expect(() => claimOutput(path)).toThrow(/holds an earlier result.*`force`/);
    expect(() => claimOutput(path, { force: true }).write({ "a.csv": failing() })).toThrow("disk full");
    expect(contents(path)).toEqual({ "a.csv": "old", "b.csv": "old" });
  });

  test("when forced loses certeq's files and none of the user's", () => {
    const path = earlier();
    writeFileSync(join(path, "notes.txt"), "mine");
    claimOutput(path, { force: true }).write({ "a.csv": "new" });
    expect(contents(path)).toEqual({ "a.csv": "new", "notes.txt": "mine" });
    expect(() => claimOutput(path, { force: true }).write({ "notes.txt": "new" })).toThrow(/did not write/);
    expect(readFileSync(join(path, "notes.txt"), "utf8")).toBe("mine");
  });

  test("may be empty, but not someone else's, a file, or the run's own input", () => {
    const path = newPath();
    mkdirSync(path);
    expect(claimOutput(path).path).toBe(path);
    writeFileSync(join(path, "thesis.tex"), "mine");
    expect(() => claimOutput(path, { force: true })).toThrow(/files that certeq did not write \(thesis.tex\)/);
    expect(() => claimOutput(join(path, "thesis.tex", "out"))).toThrow(/is a file/);
    const result = earlier();
    for (const input of [result, join(result, "a.csv")]) {
      expect(() => claimOutput(result, { force: true, inputs: [input] })).toThrow(/which this run reads/);
    }
  });

  test("taken by another run in the meantime keeps both results", () => {
    const path = newPath();
    const [slow, quick] = [claimOutput(path), claimOutput(path)];
    quick.write({ "a.csv": "quick" });
    expect(() => slow.write({ "a.csv": "slow" })).toThrow(/result is kept in/);
    const [kept] = readdirSync(path).filter((name) => name.startsWith(".out-"));
    expect([path, join(path, kept)].map((at) => readFileSync(join(at, "a.csv"), "utf8"))).toEqual(["quick", "slow"]);
  });

  test("never deletes outside itself, whatever its list of files says", () => {
    const path = earlier();
    writeFileSync(join(path, "../mine.txt"), "mine");
    writeFileSync(join(path, ".certeq.json"), JSON.stringify({ version: 1, files: ["../mine.txt"] }));
    expect(() => claimOutput(path, { force: true }).write({ "a.csv": "new" })).toThrow(/did not write/);
    expect(existsSync(join(path, "../mine.txt"))).toBe(true);
  });

  test("is not replaced where the user has put their own work under one of its names", () => {
    const path = earlier();
    writeFileSync(join(path, "a.csv"), "own");
    expect(() => claimOutput(path, { force: true })).toThrow(/changed since certeq wrote them \(a.csv\)/);
    expect(() => checkResultFiles(path)).toThrow(/a.csv has changed since it was written/);
    expect(() => checkResultFiles(path, ["b.csv"])).not.toThrow();
    rmSync(join(path, "a.csv"));
    expect(() => checkResultFiles(path)).toThrow(/has lost its a.csv/);
    claimOutput(path, { force: true }).write({ "a.csv": "new" });
    expect(contents(path)).toEqual({ "a.csv": "new" });
  });

  test("of release 0.1.0, which has no hashes, passes the check and can be replaced", () => {
    const path = earlier();
    writeFileSync(join(path, ".certeq.json"), JSON.stringify({ version: 1, files: ["a.csv", "b.csv"] }));
    checkResultFiles(path);
    claimOutput(path, { force: true }).write({ "a.csv": "new" });
    expect(contents(path)).toEqual({ "a.csv": "new" });
  });

  const NEW = { "a.csv": "new", "c.csv": "new" };
  const systemError = (code: string, syscall: string, path = "") =>
    Object.assign(new Error(code), { code, syscall, path });

  /** Makes the given rename fail, counting from 1, and with `forGood` every later one too. */
  function failRename(failing: number, forGood = false) {
    let calls = 0;
    vi.mocked(renameSync).mockImplementation((from, to) => {
      if (++calls === failing || (forGood && calls > failing)) throw systemError("EBUSY", "rename", String(from));
      realFs.renameSync(from, to);
    });
  }

  test.each([1, 2, 3, 4, 5])("keeps both results whole if move %i of a replacement fails", (step) => {
    const path = earlier();
    failRename(step);
    expect(() => claimOutput(path, { force: true }).write(NEW)).toThrow(/open in another program.*\n.*kept in/);
    const [kept] = readdirSync(path).filter((name) => name.startsWith(".out-"));
    expect(contents(join(path, kept))).toEqual(NEW);
    rmSync(join(path, kept), { recursive: true });
    expect(contents(path)).toEqual({ "a.csv": "old", "b.csv": "old" });
    checkResultFiles(path);
  });

  test.each([1, 2, 3, 4, 5])("is restored by the next run if one dies at move %i, but not while it lives", (step) => {
    const path = earlier();
    failRename(step, true);
    expect(() => claimOutput(path, { force: true }).write(NEW)).toThrow();
    vi.mocked(renameSync).mockReset();
    clearAbandoned(path);
    const [left] = readdirSync(path).filter((name) => name.startsWith(".certeq-partial"));
    const ended = spawnSync(process.execPath, ["--version"]).pid;
    renameSync(join(path, left), join(path, left.replace(`-${process.pid}-`, `-${ended}-`)));
    claimOutput(path, { force: true });
    expect(contents(path)).toEqual({ "a.csv": "old", "b.csv": "old" });
  });

  test("on a full disk says so, and leaves nothing", () => {
    const path = newPath();
    vi.mocked(writeFileSync).mockImplementation(() => {
      throw systemError("ENOSPC", "write");
    });
    expect(() => claimOutput(path).write(NEW)).toThrow(/out could not be written: the disk is full/);
    expect(readdirSync(join(path, ".."))).toEqual([]);
  });

  test("on a drive that is not there is refused", () => {
    vi.mocked(existsSync).mockReturnValue(false);
    expect(() => claimOutput(newPath())).toThrow(/does not exist/);
  });
});
