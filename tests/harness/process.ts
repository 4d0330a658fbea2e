import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI, inheritedEnv } from "./rig/program.ts";

/** Runs `hookwell`, or another `program`, as a process of its own. */
export function spawnHookwell(args, { cwd, env = {}, program = CLI }) {
  const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...inheritedEnv, ...env } });
  const running = {
    child,
    pid: child.pid,
    stdout: "",
    stderr: "",
    /** Resolves with the exit code, or the signal that ended it. */
    exited: once(child, "close").then(([code, signal]) => code ?? signal),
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
          child.stdout.off("data", look);
          resolve(line);
        };
        child.stdout.on("data", look);
        running.exited.then((how) => reject(new Error(`hookwell ${args[0]} ended (${how}):\n${running.output}`)));
        look();
      }),
    kill(signal = "SIGTERM") {
      child.kill(signal);
      return running.exited;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      running[stream] += text;
    });
  }
  return running;
}
