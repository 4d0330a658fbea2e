// Installs the workspace with the pinned pnpm, which npm fetches, so that a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const INSTALLED = "node_modules/.installed-lock.yaml";

if (!existsSync(INSTALLED) || !readFileSync(INSTALLED).equals(readFileSync("pnpm-lock.yaml"))) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  const command = `npm exec --yes -- ${packageManager} install --frozen-lockfile --config.confirm-modules-purge=false`;
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  copyFileSync("pnpm-lock.yaml", INSTALLED);
}
