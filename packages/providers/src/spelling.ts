import { createHash } from "node:crypto";

/** A key for a vendor that gives no usable id, from the parts of an event that a retry leaves alone. */
export const digestOf = (text: string | Buffer) => createHash("sha256").update(text).digest("hex");

export const snakeCase = (name: string) => name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase();

/** `fine_tuning.job.failed` gives `fine_tuning.job` and `failed`. A type with no dot has no action. */
export function splitType(type: string): [thing: string, action: string | undefined] {
  const dot = type.lastIndexOf(".");
  return dot < 0 ? [type, undefined] : [type.slice(0, dot), type.slice(dot + 1)];
}

/** Joins the parts that are there, so that a missing action leaves no stray dot. */
export const joinType = (thing: string | undefined, action: unknown) =>
  thing && action && typeof action === "string" ? `${thing}.${action}` : thing;

export const unixSeconds = (time: Date) => Math.floor(time.getTime() / 1000);

export const isoSeconds = (time: Date) => time.toISOString().replace(/\.\d+/, "");
