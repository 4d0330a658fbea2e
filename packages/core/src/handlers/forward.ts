import { z } from "zod";
import { check } from "../config/check.ts";
import { type Secret, secretShape } from "../config/secret.ts";

export interface Forward {
  kind: "forward";
  url: Secret;
  secret: Secret;
}

const shape = z.strictObject({ url: secretShape, secret: secretShape });

/** A handler's `run` that posts each event to another app, signed as Standard Webhooks. */
export function forward(options: { url: Secret; secret: Secret }): Forward {
  return { kind: "forward", ...check(shape, options, "forward()") };
}
