import { isSetupError, SetupError } from "@hookwell/core";
import { type Logger, levels, pino, stdTimeFunctions } from "pino";
import { errorCode, isError, loggable, traceError } from "./errors.ts";
import { describeFailure, findOutage } from "./outages.ts";

export type Log = Logger;

const withoutMessage = (value: unknown) => (isError(value) ? traceError(value) : value);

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
      // If no message is given, pino would log the error's own message.
      logMethod(args, method) {
        const [first, message] = args as unknown[];
        const isBareError = message === undefined && (isError(first) || isError(Object(first).err));
        method.apply(this, isBareError ? [first, "error"] : args);
      },
    },
  });
}

const QUIET_MS = 10_000;

/** Returns a logger for failures that repeat during an outage. It logs each cause at most once in ten seconds. */
export function warnSparingly(log: Log, message: string): (error: unknown) => void {
  const quietUntil = new Map<string | undefined, number>();
  return (error) => {
    const code = errorCode(error);
    const outage = findOutage(error);
    // Only known causes are tracked separately, because the number of other codes is unlimited.
    const kind = outage && code;
    if (Date.now() < (quietUntil.get(kind) ?? 0)) return;
    quietUntil.set(kind, Date.now() + QUIET_MS);
    if (isSetupError(error)) log.warn({ remedy: error.message, code }, message);
    else log.warn({ error: loggable(error), ...(outage && { cause: describeFailure("The server", error) }) }, message);
  };
}
