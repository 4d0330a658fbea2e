import { hash } from "node:crypto";

/** A key for a vendor that sends no usable id. Pass it the parts of the event that do not change on a retry. */
export const digestOf = (text: string | Buffer) => hash("sha256", text);

export const snakeCase = (name: string) => name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase();

/** Splits `fine_tuning.job.failed` into `fine_tuning.job` and `failed`. A type with no dot has no action. */
export function splitType(type: string): [thing: string, action: string | undefined] {
  const dot = type.lastIndexOf(".");
  return dot < 0 ? [type, undefined] : [type.slice(0, dot), type.slice(dot + 1)];
}

/** Joins the parts that are there, so that a missing action leaves no stray dot. */
export const joinType = (thing: string | undefined, action: unknown) =>
  thing && action && typeof action === "string" ? `${thing}.${action}` : thing;

export const unixSeconds = (time: Date) => Math.floor(time.getTime() / 1000);

export const isoSeconds = (time: Date) => time.toISOString().replace(/\.\d+/, "");
