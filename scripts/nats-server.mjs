// Finds nats-server for the tests, or unpacks Debian's package into .cache/, which needs no root.
// Usage: node scripts/nats-server.mjs [DEBIAN_RELEASE]
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./pnpm.mjs";

const cache = join(root, ".cache");
const program = process.platform === "win32" ? "nats-server.exe" : "nats-server";
const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

function findIn(folders) {
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

/**
 * Takes the package of the machine's own release, or of another from the same mirror.
 * Works in a folder of its own, so that test files may do this at the same time.
 */
function unpackNatsServer(destination, release) {
  mkdirSync(destination, { recursive: true });
  const work = mkdtempSync(join(cache, "apt-"));
  const run = (command, ...args) => execFileSync(command, args, { cwd: work, stdio: "pipe", encoding: "utf8" });
  const apt = (...args) => run("apt-get", "-c", "apt.conf", ...args);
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
    apt("update");
    if (release) {
      const [mirror] = apt("indextargets", "--format", "$(REPO_URI)", "Label: Debian").split("\n");
      writeFileSync(join(work, "sources.list"), `deb [signed-by=${KEYRING}] ${mirror} ${release} main\n`);
      settings.push(`Dir::Etc::SourceList "${work}/sources.list";`, 'Dir::Etc::SourceParts "/dev/null";');
      writeFileSync(join(work, "apt.conf"), settings.join("\n"));
      apt("update");
    }
    apt("download", "nats-server");
    const archive = readdirSync(work).find((name) => name.endsWith(".deb"));
    run("dpkg-deb", "--extract", archive, "files");
    renameSync(findIn([join(work, "files/usr/sbin"), join(work, "files/usr/bin")]), join(destination, program));
    return join(destination, program);
  } catch (cause) {
    const remedy = "Install it (https://nats.io/download/) on the PATH, or give its path in CERTEQ_NATS_SERVER.";
    throw new Error(`The cluster tests need nats-server, and apt-get could not fetch it. ${remedy}`, { cause });
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** The server that the tests run. */
export function natsServerPath() {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", cache];
  return process.env.CERTEQ_NATS_SERVER || (findIn(folders) ?? unpackNatsServer(cache));
}

/** The server of a Debian release, such as "trixie". */
export function debianNatsServerPath(release) {
  const folder = join(cache, `debian-${release}`);
  return findIn([folder]) ?? unpackNatsServer(folder, release);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(process.argv[2] ? debianNatsServerPath(process.argv[2]) : natsServerPath());
}
