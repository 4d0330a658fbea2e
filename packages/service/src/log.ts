import { isSetupError, SetupError } from "@hookwell/core";
import { type Logger, levels, pino, stdTimeFunctions } from "pino";
import { traceError } from "./errors.ts";

export type Log = Logger;

const withoutMessage = (value: unknown) => (value instanceof Error ? traceError(value) : value);

/** JSON lines on standard output. An error under `err` or `error` loses its message, which may quote a payload. */
export function createLog(service: string, defaultLevel = "info"): Log {
  const level = process.env.HOOKWELL_LOG_LEVEL?.trim().toLowerCase() || defaultLevel;
  if (level !== "silent" && !(level in levels.values)) {
    throw new SetupError("HOOKWELL_LOG_LEVEL must be debug, info, warn, error or silent.");
  }
  return pino({
    level,
    base: { service, pid: process.pid },
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: withoutMessage, error: withoutMessage },
    hooks: {
      // Given no message, pino would take the error's.
      logMethod(args, method) {
        const [first, message] = args as unknown[];
        const isBareError = message === undefined && (first instanceof Error || Object(first).err instanceof Error);
        method.apply(this, isBareError ? [first, "error"] : args);
      },
    },
  });
}

/** For a failure that repeats until a server is back: one line at most every ten seconds. */
export function warnSparingly(log: Log, message: string): (error: unknown) => void {
  let quietUntil = 0;
  return (error) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 10_000;
    log.warn(isSetupError(error) ? { remedy: error.message } : { error }, message);
  };
}
