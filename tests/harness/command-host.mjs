// Runs one `hookwell` command after another, so that the code is loaded once. Each line of standard input is a command.
// reused-process.ts is the test's side of it.
import { createRequire, syncBuiltinESMExports } from "node:module";
import perfHooks from "node:perf_hooks";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";

/** How long a command's last timers and sockets may take to close. */
const SETTLE_MS = 1000;

const [commandLine, endMark] = process.argv.slice(2);
const commands = process.stdin;
const undos = [];
let isRunning = false;

// prom-client never stops the samplers behind its default metrics.
const { monitorEventLoopDelay, PerformanceObserver } = perfHooks;
perfHooks.monitorEventLoopDelay = (options) => {
  const monitor = monitorEventLoopDelay(options);
  undos.push(() => monitor.disable());
  return monitor;
};
perfHooks.PerformanceObserver = class extends PerformanceObserver {
  observe(options) {
    undos.push(() => this.disconnect());
    super.observe(options);
  }
};
syncBuiltinESMExports();

// A SIGTERM that comes just after its command has ended must not end this process.
process.on("SIGTERM", function asByDefault() {
  if (!isRunning || process.listenerCount("SIGTERM") > 1) return;
  process.off("SIGTERM", asByDefault).kill(process.pid, "SIGTERM");
});

function removeListenersLater() {
  for (const event of ["SIGTERM", "SIGINT", "uncaughtException"]) {
    const earlier = process.listeners(event);
    undos.push(() => {
      for (const listener of process.listeners(event)) if (!earlier.includes(listener)) process.off(event, listener);
    });
  }
}

/** jiti keeps the files of a config here, and the next command must run them again. */
function forgetConfigFiles() {
  const { cache } = createRequire(import.meta.url);
  for (const file of Object.keys(cache)) if (!file.includes("/node_modules/")) delete cache[file];
}

/** Resolves once nothing is left to run. If something is, this process ends as `hookwell` does, and is not reused. */
async function settle(code) {
  const deadline = setTimeout(() => process.stdout.write("", () => process.exit(code)), SETTLE_MS).unref();
  commands.unref();
  await new Promise((resolve) => process.once("beforeExit", resolve));
  commands.ref();
  clearTimeout(deadline);
}

const { runCommandLine } = await import(commandLine);
for await (const line of createInterface(commands).on("close", () => process.exit())) {
  // Node reports a signal after the input of the same turn.
  await nextTurn();
  const { args, cwd, env, input } = JSON.parse(line);
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  Object.defineProperty(process, "stdin", { value: Readable.from([Buffer.from(input, "base64")]) });
  removeListenersLater();

  isRunning = true;
  const code = await runCommandLine(args);
  isRunning = false;

  await settle(code);
  for (const undo of undos.splice(0)) undo();
  forgetConfigFiles();
  process.exitCode = undefined;
  for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${code}\n`);
}
