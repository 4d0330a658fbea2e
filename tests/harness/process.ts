import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { startInReusedProcess } from "./reused-process.ts";
import { CLI, inheritedEnv } from "./rig/program.ts";
import { within } from "./rig/wait.ts";

/** How long a command that a test left running may take to stop before it is killed. */
const STOP_MS = 2000;

function startInNewProcess(args, { cwd, env, program = CLI, input }, output) {
  const child = spawn(process.execPath, [program, ...args], { cwd, env });
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => output(stream, text));
  if (input !== undefined) child.stdin.end(input);
  const exited = once(child, "close").then(([code, signal]) => code ?? signal);
  return { pid: child.pid, exited, signal: (name) => void child.kill(name) };
}

/**
 * Runs `hookwell`, or another `program`, in a process of its own. That process may have run other commands before,
 * unless `fresh` is set or the command needs something that only a new process can have.
 */
export function spawnHookwell(args, { cwd = process.cwd(), env = {}, program, input, fresh = false }) {
  const hasNodeSettings = Object.keys(env).some((name) => name.startsWith("NODE_"));
  const isNew = fresh || program !== undefined || hasNodeSettings || args[0] === "dev";
  const written = new EventEmitter();
  const start = isNew ? startInNewProcess : startInReusedProcess;
  const started = start(args, { cwd, env: { ...inheritedEnv, ...env }, program, input }, (stream, text) => {
    running[stream] += text;
    written.emit(stream);
  });
  const running = {
    // `exited` resolves with the exit code, or the signal that ended it. `signal` sends one and does not wait.
    ...started,
    hasEnded: false,
    stdout: "",
    stderr: "",
    get output() {
      return running.stdout + running.stderr;
    },
    /** The JSON log lines so far. */
    get logs() {
      const lines = running.stdout.split("\n").slice(0, -1);
      return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
    },
    /** Resolves with the first log line that has this message. */
    logged: (message) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const line = running.logs.find(({ msg }) => msg === message);
          if (!line) return;
          written.off("stdout", look);
          resolve(line);
        };
        written.on("stdout", look);
        running.exited.then((how) => reject(new Error(`hookwell ${args[0]} ended (${how}):\n${running.output}`)));
        look();
      }),
    kill(signal = "SIGTERM") {
      running.signal(signal);
      return running.exited;
    },
    /** Ends it after a test, in a way that lets its process be reused if possible. */
    async discard() {
      if (!isNew) await within(STOP_MS, running.kill());
      await running.kill("SIGKILL");
    },
  };
  running.exited.then(() => Object.assign(running, { hasEnded: true }));
  return running;
}
