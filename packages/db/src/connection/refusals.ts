import { SetupError } from "@hookwell/core";

const UNTRUSTED =
  "Postgres's certificate is not signed by a trusted CA. Add sslrootcert=/path/to/ca.pem to DATABASE_URL, with the " +
  "CA file from your provider, or use sslmode=require to encrypt without checking the certificate.";

const NO_CURRENT_LIST =
  "A CA of Postgres's certificate has no valid revocation list in sslcrl, sslcrldir or ~/.postgresql/root.crl. " +
  "Get a current one, and restart.";

const NEEDS_PASSWORD =
  "Postgres asks for a GSSAPI, SSPI or OAuth login, which Hookwell does not support. Allow a password or a certificate " +
  "in pg_hba.conf.";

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
  CERT_REVOKED: "Postgres's certificate has been revoked. Replace it on the server.",
  UNABLE_TO_GET_CRL: NO_CURRENT_LIST,
  CRL_HAS_EXPIRED: NO_CURRENT_LIST,
  CRL_NOT_YET_VALID: NO_CURRENT_LIST,
  CRL_SIGNATURE_FAILURE: NO_CURRENT_LIST,
  ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION:
    "Postgres accepts none of the allowed versions of TLS. Check ssl_min_protocol_version and ssl_max_protocol_version.",
  AUTH_TYPE_NOT_IMPLEMENTED: NEEDS_PASSWORD,
  SASL_MECHANISM_NOT_SUPPORTED: NEEDS_PASSWORD,
  ERR_TLS_CERT_ALTNAME_INVALID:
    "Postgres's certificate is for another host name. Use that name in DATABASE_URL, or use sslmode=verify-ca.",
  CHANNEL_BINDING_REQUIRED:
    "DATABASE_URL has channel_binding=require, which needs TLS and a SCRAM password. Set those up, or remove it.",
  AUTH_METHOD_REFUSED:
    "Postgres asks for a login method that require_auth in DATABASE_URL forbids. Change one of them.",
};

/** Postgres refuses an unknown setting, a bad value, a fixed setting, or bad syntax in `options`. */
const BAD_SETTING = ["42704", "22023", "55P02", "42601"];

/** The words of PgBouncer, which Neon's proxy passes on, and of RDS Proxy. */
const PROXY_REFUSES_SETTING =
  /unsupported startup parameter|invalid server parameter|RDS Proxy currently does.+ support .*option/i;

function findRemedy({ code = "", message = "" }: { code?: string; message?: string }): string | undefined {
  const byProxy = PROXY_REFUSES_SETTING.test(message);
  if (BAD_SETTING.includes(code) || byProxy) {
    const name = /(?:parameter(?: in options)?:?|the option|command-line) "?([\w.-]*\w)/.exec(message)?.[1];
    const refuser = byProxy ? "The pooler in front of Postgres" : "Postgres";
    const what = name ? `"${name}"` : "a parameter";
    return `${refuser} refused ${what} in DATABASE_URL or a PG* variable. Correct it or remove it.`;
  }
  // PgBouncer reports every refusal as a protocol violation.
  if (code === "08P01" && /authentication failed|no such (user|database)/i.test(message)) {
    return "The pooler in front of Postgres refused the user, password or database in DATABASE_URL. Correct them.";
  }
  return REMEDIES[code];
}

/** Returns a SetupError if the failed connection needs an operator's action, and otherwise the error itself. */
export function explainRefusal(error: unknown): unknown {
  const remedy = findRemedy(Object(error));
  return remedy ? new SetupError(remedy, { cause: error }) : error;
}
