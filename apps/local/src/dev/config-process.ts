import { type ChildProcess, fork } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { SetupError } from "@hookwell/core";
import { settlesWithin } from "@hookwell/service";
import { signalWhenParentExits } from "../processes.ts";
import type { FromChild, ToChild } from "./dev-child.ts";
import { readableOutput } from "./lines.ts";

/** Longer than the services need to stop. A child that still runs after this is stuck in a handler. */
const STOP_MS = 6000;

/** A child process that has loaded the config once. Only a new process can forget the modules that it imported. */
export class ConfigProcess {
  readonly #child: ChildProcess;
  readonly #messages: AsyncIterator<FromChild[]>;
  readonly #exited: Promise<string>;
  readonly #printed: Promise<unknown>;
  #ended: Promise<string> | undefined;

  constructor(configFile: string, isFollowing: boolean) {
    const colour = process.stdout.isTTY && process.stdout.hasColors() ? { FORCE_COLOR: "1" } : {};
    this.#child = fork(new URL("./dev-child.js", import.meta.url), [configFile, ...(isFollowing ? ["follow"] : [])], {
      env: { ...colour, ...process.env },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    signalWhenParentExits(this.#child, "SIGKILL");
    this.#messages = on(this.#child, "message");
    this.#exited = once(this.#child, "exit").then(([code, signal]) => signal ?? `exit code ${code}`);
    const output = createInterface(this.#child.stdout as Readable).on("line", (text) => {
      const readable = readableOutput(text);
      if (readable !== undefined) console.log(readable);
    });
    this.#printed = once(output, "close");
  }

  /** Resolves with the reason when the child stops serving. */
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

  /** Waits for a message of this kind. Rejects if the child fails or exits first. */
  async expect<Kind extends FromChild["kind"]>(kind: Kind): Promise<Extract<FromChild, { kind: Kind }>> {
    const next = await Promise.race([this.#messages.next(), this.#exited]);
    if (typeof next === "string") throw new SetupError(`The process that runs your code ended (${next}).`);
    const [message] = next.value;
    if (message?.kind === kind) return message;
    if (message?.kind === "failed") throw new SetupError(message.problem);
    // Ignore other messages: some libraries send their own to any parent process.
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
