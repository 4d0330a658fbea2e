import { SetupError } from "@hookwell/core";

const UNTRUSTED =
  "Postgres's certificate is not signed by a trusted CA. Add sslrootcert=/path/to/ca.pem to DATABASE_URL, with the " +
  "CA file from your provider, or use sslmode=require to encrypt without checking the certificate.";

const REMEDIES: Record<string, string> = {
  TLS_NOT_OFFERED: "DATABASE_URL asks for TLS, which the server does not offer. Turn TLS on there, or remove sslmode.",
  NOT_POSTGRES: "The server in DATABASE_URL does not answer as Postgres does. Check the host and the port.",
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  CERT_SIGNATURE_FAILURE: UNTRUSTED,
  CERT_HAS_EXPIRED: "Postgres's certificate has expired. Renew it, or check this machine's clock.",
  ERR_TLS_CERT_ALTNAME_INVALID:
    "Postgres's certificate is for another host name. Use that name in DATABASE_URL, or use sslmode=verify-ca.",
  CHANNEL_BINDING_REQUIRED:
    "DATABASE_URL has channel_binding=require, which needs TLS and a SCRAM password. Set those up, or remove it.",
  AUTH_METHOD_REFUSED:
    "Postgres asks for a login method that require_auth in DATABASE_URL forbids. Change one of them.",
};

/** Postgres refuses an unknown setting, a bad value, a fixed setting, or bad syntax in `options`. */
const BAD_SETTING = ["42704", "22023", "55P02", "42601"];

function findRemedy({ code = "", message = "" }: { code?: string; message?: string }): string | undefined {
  // PgBouncer reports every refusal as a protocol violation.
  const isFromPooler = code === "08P01";
  if (BAD_SETTING.includes(code) || (isFromPooler && /unsupported startup parameter/i.test(message))) {
    const name = /parameter(?: in options)?:? "?([\w.-]+)/.exec(message)?.[1];
    const refuser = isFromPooler ? "The pooler in front of Postgres" : "Postgres";
    return `${refuser} refused ${name ? `"${name}"` : "a parameter"} in DATABASE_URL. Correct it or remove it.`;
  }
  if (isFromPooler && /authentication failed|no such (user|database)/i.test(message)) {
    return "The pooler in front of Postgres refused the user, password or database in DATABASE_URL. Correct them.";
  }
  return REMEDIES[code];
}

/** Returns a SetupError if the failed connection needs an operator's action, and otherwise the error itself. */
export function explainRefusal(error: unknown): unknown {
  const remedy = findRemedy(Object(error));
  return remedy ? new SetupError(remedy, { cause: error }) : error;
}
