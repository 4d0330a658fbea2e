import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, createSecureContext, type SecureContextOptions } from "node:tls";
import { SetupError } from "@hookwell/core";
import type { Parameters } from "./parameters.ts";

/** How one attempt to connect treats TLS. */
export type Encryption = "off" | "if-offered" | "required";

export interface TlsSettings {
  /** Tried in turn, because a server's pg_hba.conf may accept only one of them. */
  attempts: Encryption[];
  /** Starts the handshake without asking the server first, as Postgres 17 allows. */
  direct: boolean;
  options: ConnectionOptions;
}

const MODES = ["disable", "allow", "prefer", "require", "no-verify", "verify-ca", "verify-full"] as const;
type Mode = (typeof MODES)[number];

/** `ssl=true` has always verified the server in both drivers, so it still does. */
const SWITCHES = { true: "verify-full", 1: "verify-full", false: "disable", 0: "disable" } as const;

const ATTEMPTS: Partial<Record<Mode, Encryption[]>> = {
  disable: ["off"],
  allow: ["off", "required"],
  prefer: ["if-offered", "off"],
};

function readFile(parameter: string, path: string | undefined): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch {
    throw new SetupError(`${parameter} in DATABASE_URL names ${path}, which cannot be read. Check the path.`);
  }
}

function readMode(parameters: Parameters): Mode | undefined {
  const choices = [...MODES, "true", "1", "false", "0"] as const;
  const ssl = parameters.takeOneOf("ssl", [...choices]);
  const mode = parameters.takeOneOf("sslmode", [...MODES], ssl ? undefined : "PGSSLMODE") ?? ssl;
  return mode !== undefined && mode in SWITCHES ? SWITCHES[mode as keyof typeof SWITCHES] : (mode as Mode | undefined);
}

function readCertificates(parameters: Parameters, rootPath: string | undefined): SecureContextOptions {
  const ca = readFile("sslrootcert", rootPath);
  const cert = readFile("sslcert", parameters.take("sslcert", "PGSSLCERT"));
  const key = readFile("sslkey", parameters.take("sslkey", "PGSSLKEY"));
  const pfx = readFile("sslidentity", parameters.take("sslidentity"));
  const passphrase = parameters.take("sslpassword");
  // In a Prisma URL, `sslcert` names the server's CA. In libpq's it is the client's certificate, and comes with a key.
  return key ? { ca, cert, key, passphrase } : { ca: ca ?? cert, pfx, passphrase };
}

function createContext(certificates: SecureContextOptions) {
  try {
    return createSecureContext(certificates);
  } catch {
    throw new SetupError(
      "The client certificate in DATABASE_URL cannot be used. Check sslcert, sslkey and sslpassword.",
    );
  }
}

/** As in libpq, the server's certificate is checked in the `verify` modes, and in any mode once a CA is named. */
export function readTls(parameters: Parameters): TlsSettings {
  const given = readMode(parameters);
  const accept = parameters.takeOneOf("sslaccept", ["strict", "accept_invalid_certs"]);
  const direct = parameters.takeOneOf("sslnegotiation", ["postgres", "direct"], "PGSSLNEGOTIATION") === "direct";
  const root = parameters.take("sslrootcert", "PGSSLROOTCERT");
  const usualRoot = given?.startsWith("verify") ? join(homedir(), ".postgresql", "root.crt") : undefined;
  const rootPath =
    root === "system" ? undefined : (root ?? (usualRoot && existsSync(usualRoot) ? usualRoot : undefined));
  const certificates = readCertificates(parameters, rootPath);
  const { ca, key, pfx } = certificates;

  const isStrict = root === "system" || accept === "strict";
  const mode = given ?? (isStrict || direct || ca || key || pfx ? "require" : "prefer");
  const skipsCheck = mode === "no-verify" || accept === "accept_invalid_certs";
  const checksChain = !skipsCheck && (isStrict || mode.startsWith("verify") || ca !== undefined);
  // Anyone can get a certificate from a public CA, so without a CA of the user's own only the name proves anything.
  const checksName = isStrict || mode === "verify-full" || ca === undefined;
  return {
    attempts: mode !== "disable" && checksChain ? ["required"] : (ATTEMPTS[mode] ?? ["required"]),
    direct,
    options: {
      ...((ca || key || pfx) && { secureContext: createContext(certificates) }),
      ...(!checksName && { checkServerIdentity: () => undefined }),
      rejectUnauthorized: checksChain,
    },
  };
}
