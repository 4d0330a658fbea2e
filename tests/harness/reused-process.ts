// Loading Hookwell costs a process over a second of CPU, which is more than most tests need for their own work. So a
// process whose command has ended cleanly is kept for the next command. Its folder, variables, output and signals are real.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { inheritedEnv } from "./rig/program.ts";

const HOST = fileURLToPath(new URL("command-host.mjs", import.meta.url));
const COMMAND_LINE = new URL("../../dist/lib/command-line.js", import.meta.url).href;

/** The host writes this and the exit code to both streams when a command has ended. */
const END_MARK = "\x1ecommand ended with ";

/** They end when this process does, because their input closes. */
const idle = new Set();

function startHost() {
  const child = spawn(process.execPath, [HOST, COMMAND_LINE, END_MARK], { env: inheritedEnv });
  const host = { child, commands: [] };
  // A test may kill it before it has read its command.
  child.stdin.on("error", () => {});
  child.on("exit", () => idle.delete(host));
  return host;
}

/** Prefers the process that has run this command most often, because it has loaded and optimised that code. */
function takeHost(command) {
  const practice = ({ commands }) => commands.filter((earlier) => earlier === command).length + commands.length / 1000;
  const host = [...idle].sort((one, other) => practice(other) - practice(one))[0] ?? startHost();
  idle.delete(host);
  host.commands.push(command);
  return host;
}

/** Starts a command in a kept process, or else in a new one. `output` gets the text of its `stdout` and `stderr`. */
export function startInReusedProcess(args, { cwd, env, input = "" }, output) {
  const host = takeHost(args[0]);
  const { child } = host;
  let isKilled = false;
  let hasEnded = false;

  const readToEnd = (stream) =>
    new Promise((resolve) => {
      let held = "";
      child[stream].setEncoding("utf8").on("data", function read(chunk) {
        const text = held + chunk;
        const mark = text.indexOf(END_MARK[0]);
        held = mark < 0 ? "" : text.slice(mark);
        output(stream, mark < 0 ? text : text.slice(0, mark));
        if (!held.startsWith(END_MARK) || !held.endsWith("\n")) return;
        child[stream].off("data", read);
        resolve(Number(held.slice(END_MARK.length)));
      });
    });

  const exited = new Promise((resolve) => {
    const onClose = (code, signal) => resolve(code ?? signal);
    child.once("close", onClose);
    Promise.all(["stdout", "stderr"].map(readToEnd)).then(([code]) => {
      if (isKilled) return;
      hasEnded = true;
      child.off("close", onClose);
      idle.add(host);
      resolve(code);
    });
  });
  child.stdin.write(`${JSON.stringify({ args, cwd, env, input: Buffer.from(input).toString("base64") })}\n`);

  function signal(name) {
    // By now the process may be running another test's command.
    if (hasEnded) return;
    isKilled ||= name === "SIGKILL";
    child.kill(name);
  }
  return { pid: child.pid, exited, signal };
}
