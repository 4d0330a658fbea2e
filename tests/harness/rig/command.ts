import { constants } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { Rig } from "./rig.ts";

/** Wrong usage exits 2. */
export function command(name: string): Command {
  return new Command(name).exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

/** Gives `work` a rig, and closes it however the work ends. A signal closes it and then ends this process. */
export async function withRig<Result>(work: (rig: Rig) => Promise<Result>): Promise<Result> {
  const rig = new Rig();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  let aborted: Promise<never> | undefined;
  const abort = (code: number) => {
    aborted ??= rig.close().then(() => process.exit(code));
  };
  const onSignal = (name: NodeJS.Signals) => abort(128 + constants.signals[name]);
  const onCrash = (error: unknown) => {
    if (!rig.closed) console.error(error);
    abort(1);
  };
  for (const name of signals) process.on(name, onSignal);
  process.on("uncaughtException", onCrash);
  try {
    return await work(rig);
  } finally {
    await (aborted ?? rig.close());
    for (const name of signals) process.off(name, onSignal);
    process.off("uncaughtException", onCrash);
  }
}
