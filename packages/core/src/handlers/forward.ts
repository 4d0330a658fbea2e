import { check } from "../config/check.ts";
import { oneOrMoreSecretsShape, type Secret, secretShape } from "../config/secret.ts";
import { is } from "../config/shape.ts";

export interface ForwardOptions {
  url: Secret;
  /** With a list, each request has one signature per secret, so that you can rotate them without a gap. */
  secret: Secret | readonly Secret[];
  /**
   * Posts JSON that holds the event's facts and its payload, all signed, in place of the vendor's body. A source with
   * tenants requires it. `timestamp` is the event's arrival. If the body is neither JSON nor a form, `data.payload` is
   * null and `data.body` holds the body in base64. `data.entity` is null if the event has none, and `data.tenant`
   * likewise.
   */
  envelope?: boolean;
}

export interface Forward extends ForwardOptions {
  kind: "forward";
}

const shape = is.object({
  url: secretShape,
  secret: oneOrMoreSecretsShape,
  envelope: is.boolean.optional(),
});

/**
 * A handler's `run` that posts each event to another app, signed as Standard Webhooks. It follows no redirect. In the
 * headers for the event's key and type, spaces, `%` and characters outside ASCII are percent-encoded. A `Retry-After`
 * can lengthen the retry delay, but never shortens it.
 *
 * @example
 * kyc.onEvery("*", { name: "to-app", run: forward({ url: env("APP_URL"), secret: env("APP_SECRET"), envelope: true }) });
 */
export function forward(options: ForwardOptions): Forward {
  return { kind: "forward", ...check(shape, options, "forward()") };
}
