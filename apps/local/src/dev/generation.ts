import { type ChildProcess, fork } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { SetupError } from "@hookwell/core";
import { settlesWithin } from "@hookwell/service";
import { endWithUs } from "../processes.ts";
import type { FromChild, ToChild } from "./dev-child.ts";
import { readableOutput } from "./lines.ts";

/** Longer than the services take to stop. A child that is still there by then is stuck in a handler's loop. */
const STOP_MS = 6000;

/** One load of the config, in a child process: a fresh one is the only way to forget imported modules. */
export class Generation {
  readonly #child: ChildProcess;
  readonly #messages: AsyncIterator<FromChild[]>;
  readonly #exited: Promise<string>;
  readonly #printed: Promise<unknown>;
  #ended: Promise<string> | undefined;

  constructor(configFile: string) {
    const colour = process.stdout.isTTY && process.stdout.hasColors() ? { FORCE_COLOR: "1" } : {};
    this.#child = fork(new URL("./dev-child.js", import.meta.url), [configFile], {
      env: { ...colour, ...process.env },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    endWithUs(this.#child, "SIGKILL");
    this.#messages = on(this.#child, "message");
    this.#exited = once(this.#child, "exit").then(([code, signal]) => signal ?? `exit code ${code}`);
    const output = createInterface(this.#child.stdout as Readable).on("line", (text) => {
      const readable = readableOutput(text);
      if (readable !== undefined) console.log(readable);
    });
    this.#printed = once(output, "close");
  }

  /** Resolves with the reason once it no longer serves. */
  get ended(): Promise<string> {
    this.#ended ??= this.expect("failed").then(
      ({ problem }) => problem,
      (error) => error.message,
    );
    return this.#ended;
  }

  send(message: ToChild): void {
    // A child that has died is reported by its exit.
    this.#child.send(message, () => {});
  }

  /** Rejects if it fails or dies first. */
  async expect<Kind extends FromChild["kind"]>(kind: Kind): Promise<Extract<FromChild, { kind: Kind }>> {
    const next = await Promise.race([this.#messages.next(), this.#exited]);
    if (typeof next === "string") throw new SetupError(`The process that runs your code ended (${next}).`);
    const [message] = next.value;
    if (message?.kind === kind) return message;
    if (message?.kind === "failed") throw new SetupError(message.problem);
    // Some libraries talk to any parent process that they find.
    return this.expect(kind);
  }

  async stop(): Promise<void> {
    this.send({ kind: "stop" });
    await settlesWithin(STOP_MS, this.#exited);
    this.#child.kill("SIGKILL");
    await this.#exited;
    // A process that a handler started may hold the pipe open.
    await settlesWithin(500, this.#printed);
  }
}
