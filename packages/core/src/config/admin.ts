import { functionShape, nameShape } from "./check.ts";
import { type Secret, secretShape } from "./secret.ts";
import { is, type Shape } from "./shape.ts";

export const ROLES = ["viewer", "operator"] as const;

/** A viewer changes nothing, and sees no bodies, headers or error messages. An operator can do everything. */
export type Role = (typeof ROLES)[number];

/** A person or program that uses the console, the API or the command line. The audit log records the name. */
export interface AdminUser {
  name: string;
  role: Role;
}

export interface AdminOptions {
  /** Tokens, keyed by the name that the audit log shows for each. */
  tokens?: Record<string, { token: Secret; role: Role }>;
  /**
   * Recognises a user by your app's session or by a sign-on proxy's token, or returns undefined. The request has no body.
   *
   * @example
   * async authenticate(request) {
   *   const user = await findUser(request.headers.get("cookie"));
   *   return user?.isStaff ? { name: user.email, role: "viewer" } : undefined;
   * }
   */
  authenticate?(request: Request): AdminUser | undefined | null | Promise<AdminUser | undefined | null>;
}

/** The name under which the shared token appears in the audit. */
export const SHARED_TOKEN_NAME = "HOOKWELL_ADMIN_TOKEN";

// Looser than other names, so that it can be an email address.
const emailShape = is.string.regex(
  /^(?=.{1,200}$)[\w'+.-]+@(?:[a-z0-9][a-z0-9-]*\.)+[a-z]{2,}$/i,
  "must be an email address",
);

export const adminShape = is.object({
  tokens: is
    .record(is.object({ token: secretShape, role: is.oneOf(ROLES) }))
    .refine(
      (tokens) => Object.keys(tokens).every((name) => nameShape.accepts(name) || emailShape.accepts(name)),
      'must have names that are email addresses, or 1 to 64 letters, digits, ".", "_" or "-"',
    )
    .refine(
      (tokens) => !(SHARED_TOKEN_NAME in tokens),
      `must not use the name ${SHARED_TOKEN_NAME}, which the audit gives to that variable's token`,
    )
    .optional(),
  authenticate: (functionShape as Shape<NonNullable<AdminOptions["authenticate"]>>).optional(),
});
