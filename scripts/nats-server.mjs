// Finds nats-server for the tests, or unpacks the distribution's package into .cache/, which needs no root.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./pnpm.mjs";

const cache = join(root, ".cache");
const program = process.platform === "win32" ? "nats-server.exe" : "nats-server";

function findIn(folders) {
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

/** Works in a folder of its own, so that test files may do this at the same time. */
function unpackNatsServer() {
  mkdirSync(cache, { recursive: true });
  const work = mkdtempSync(join(cache, "apt-"));
  const run = (command, ...args) => execFileSync(command, args, { cwd: work, stdio: "pipe" });
  try {
    for (const folder of ["lists", "archives"]) mkdirSync(join(work, folder, "partial"), { recursive: true });
    const settings = [
      `Dir::State::Lists "${work}/lists";`,
      `Dir::Cache "${work}";`,
      'Acquire::Languages "none";',
      // The system's hooks would write outside this folder.
      "#clear APT::Update::Post-Invoke;",
      "#clear APT::Update::Post-Invoke-Success;",
    ];
    writeFileSync(join(work, "apt.conf"), settings.join("\n"));
    run("apt-get", "-c", "apt.conf", "update");
    run("apt-get", "-c", "apt.conf", "download", "nats-server");
    const archive = readdirSync(work).find((name) => name.endsWith(".deb"));
    run("dpkg-deb", "--extract", archive, "files");
    renameSync(findIn([join(work, "files/usr/sbin"), join(work, "files/usr/bin")]), join(cache, program));
    return join(cache, program);
  } catch (cause) {
    const remedy = "Install it (https://nats.io/download/) so that it is on the PATH, or put it in .cache/.";
    throw new Error(`The cluster tests need nats-server, and apt-get could not fetch it. ${remedy}`, { cause });
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

export function natsServerPath() {
  return findIn([...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", cache]) ?? unpackNatsServer();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(natsServerPath());
