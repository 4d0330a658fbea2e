import { spawnSync } from "node:child_process";
import { ROOT } from "./workspace.mjs";

/** Runs the workspace's compiler, and returns whether it passed and what it printed. */
export function tsc(args, cwd = ROOT) {
  const compiler = `${ROOT}node_modules/typescript/bin/tsc`;
  const run = spawnSync(process.execPath, [compiler, "--pretty", "false", ...args], { cwd, encoding: "utf8" });
  return { passed: run.status === 0, output: run.stdout + run.stderr };
}
