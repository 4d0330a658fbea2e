// Does what a new user does, in an empty folder: install, init, type-check, dev, send, Ctrl-C.
// It installs a fresh `npm pack`, or what the argument names, such as git+file:///path/to/hookwell.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { tsc } from "./typescript.mjs";
import { ROOT } from "./workspace.mjs";

const USAGE = `
import { env, type RunContext } from "hookwell";
import { toden } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";

const kyc = toden("kyc", { secrets: env("TODEN_SECRET") });
export const length: number = signDelivery(kyc).body.length;
// @ts-expect-error These would pass if the types had decayed to any.
toden("kyc", { secrets: 1 });
// @ts-expect-error
signDelivery(kyc).nothing;
// @ts-expect-error
export const nothing = ({ tx }: RunContext) => tx.nothing;
`;

const folder = mkdtempSync(join(tmpdir(), "hookwell-package-"));
const hookwell = join(folder, "node_modules/.bin/hookwell");
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(HOOKWELL_|DATABASE_URL|REDIS_URL|HOST$)/.test(name)),
);
const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, env, stdio: "inherit" });

function pack() {
  run("npm", ["pack", "--loglevel=error", "--pack-destination", folder], ROOT);
  return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
}

/** Hookwell works with these libraries, and must install none of them. */
function checkNoFrameworks() {
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const installed = Object.keys(packages).map((path) => path.split("node_modules/").at(-1));
  assert(installed.includes("hookwell"));
  const frameworks = /^(express|kysely|knex|typeorm|next|react|prisma|@prisma\/.*|@nestjs\/.*|typescript)$/;
  assert.deepEqual(
    installed.filter((name) => frameworks.test(name)),
    [],
  );
}

function checkTypes() {
  writeFileSync(join(folder, "usage.mts"), USAGE);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023"];
  const { passed, output } = tsc([...flags, "hookwell.config.ts", "usage.mts"], folder);
  // Without skipLibCheck, so that our own declarations are checked too. Drizzle's name drivers that are not installed.
  const errors = output.split("\n").filter((line) => /error TS\d+/.test(line));
  assert(passed || errors.length > 0, output);
  const ours = errors.filter((line) => !/^node_modules\/(?!hookwell\/dist)/.test(line));
  assert.deepEqual(ours, []);
}

async function sendToDev() {
  const options = { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"], timeout: 120_000 };
  const dev = spawn(hookwell, ["dev", "--port", "0", "--admin-port", "0"], options);
  const exited = once(dev, "exit");
  let handled = false;
  try {
    for await (const line of createInterface(dev.stdout)) {
      console.log(line);
      if (line.includes("Ready.")) run(hookwell, ["send", "kyc"]);
      if (!/ done +update-customer/.test(line)) continue;
      handled = true;
      dev.kill("SIGINT");
    }
  } finally {
    dev.kill("SIGINT");
    await exited;
  }
  assert(handled, "The handler never ran.");
  assert.equal(dev.exitCode, 0);
}

try {
  const spec = process.argv[2] ?? pack();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "commonjs" }));
  run("npm", ["install", "--no-audit", "--no-fund", spec]);
  checkNoFrameworks();
  run(hookwell, ["init"]);
  checkTypes();
  await sendToDev();
  console.log(`The package works on Node ${process.version}.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
