// Redis puts an error's code in its message, and Hookwell never logs a message. This file moves the code to `code`,
// where logs and `hookwell doctor` show it, and gives a remedy to the errors that only a person can fix.
import { codedError, SetupError } from "@hookwell/core";

/** Codes of our own, for refusals that Redis gives only as ERR. */
const UNCODED: [message: RegExp, code: string][] = [
  [/max number of clients/, "MAXCLIENTS"],
  [/DB index is out of range|SELECT is not allowed/i, "NODATABASE"],
  [/user executing the script can't|ACL failure in script/, "NOPERM"],
  [/invalid password/, "WRONGPASS"],
  [/unknown command/, "NOCOMMAND"],
];

/** ioredis's own errors have no code either. */
const CLIENT_ERRORS: [message: RegExp, code: string][] = [
  [/^Command timed out/, "ETIMEDOUT"],
  [/^(Connection is closed|Reached the max retries|Stream isn't writeable)/, "ECONNRESET"],
];

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/^(WRONGPASS|NOAUTH)$/, "Redis refused the user or password in REDIS_URL. Correct them."],
  [
    /^NOPERM$/,
    "The user in REDIS_URL lacks a permission. Grant it `+@all -@dangerous +info +role` on the queue's keys.",
  ],
  [
    /^NODATABASE$/,
    "Redis has no database with the number in REDIS_URL. A cluster and many hosted servers have only database 0. " +
      "Remove the number, and add ?prefix=NAME if another Hookwell uses the same server.",
  ],
  [/^NOCOMMAND$/, "The server in REDIS_URL lacks a command that the queue needs. Enable EVAL and INFO on it."],
  [/^DENIED$/, "Redis is in protected mode. Give it a password, and add that password to REDIS_URL."],
  [
    /SELF_SIGNED|^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    "Redis's certificate is not from a trusted authority. Add ?ssl_ca_certs=/path/to/ca.pem to REDIS_URL.",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "Redis's certificate is for another host. Use that host's name in REDIS_URL."],
  [/^CERT_HAS_EXPIRED$/, "Redis's certificate has expired. Renew it."],
  [
    /ALERT_CERTIFICATE_REQUIRED$/,
    "Redis requires a client certificate. Add ssl_certfile and ssl_keyfile to REDIS_URL.",
  ],
  [/^ERR_OSSL_/, "The ssl_certfile and ssl_keyfile in REDIS_URL must be a PEM certificate and its unencrypted key."],
  [/^ERR_SSL_WRONG_VERSION_NUMBER$/, "This Redis port does not use TLS. Start REDIS_URL with redis://."],
];

/** Returns the error's code. An error from Redis or ioredis first gets its code as a property. */
export function tagWithCode(error: unknown): string {
  const found = Object(error);
  if (found.name === "ReplyError") {
    // Before Redis 7, an error inside a script starts with ERR and has its own code after a dash.
    const stated = /: -([A-Z]{3,}) /.exec(found.message) ?? /^([A-Z]{3,})\b/.exec(found.message);
    found.code ??= UNCODED.find(([message]) => message.test(found.message))?.[1] ?? stated?.[1];
  } else {
    found.code ??= CLIENT_ERRORS.find(([message]) => message.test(found.message))?.[1];
  }
  return String(found.code ?? "");
}

/** Whether the connection is to a server that does not own the queue's keys, as after a failover. */
export const isWrongServer = (error: unknown) => /^(READONLY|MOVED|MASTERDOWN|UNBLOCKED)$/.test(tagWithCode(error));

/** Whether the right server refuses writes for now. Reads still work, and a new connection would not help. */
export const isRefusingWrites = (error: unknown) => /^(OOM|MISCONF|NOREPLICAS|ASK|TRYAGAIN)$/.test(tagWithCode(error));

export const tooManyClients = () => codedError("MAXCLIENTS", "Redis has reached its limit of connections.");

/** Returns a SetupError with the remedy if a setting is the cause, and otherwise the same error. */
export function explain(error: unknown): Error {
  const code = tagWithCode(error);
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1];
  return remedy ? new SetupError(`${remedy} (${code})`) : (error as Error);
}
