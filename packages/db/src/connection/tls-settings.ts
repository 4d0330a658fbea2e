import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, createSecureContext, type SecureContextOptions } from "node:tls";
import { SetupError, tryRead } from "@hookwell/core";
import type { Parameters } from "./parameters.ts";

/** How one attempt to connect treats TLS. */
export type Encryption = "off" | "if-offered" | "required";

export interface TlsSettings {
  /** Tried in turn, because a server's pg_hba.conf may accept only one of them. */
  attempts: Encryption[];
  /** Starts the handshake without asking the server first, as Postgres 17 allows. */
  direct: boolean;
  /** Whether the handshake tells the server which name was asked for. */
  sendsName: boolean;
  options: ConnectionOptions;
}

const MODES = ["disable", "allow", "prefer", "require", "no-verify", "verify-ca", "verify-full"] as const;
type Mode = (typeof MODES)[number];

/** `ssl=true` has always verified the server in both drivers, so it still does. */
const SWITCHES = { true: "verify-full", 1: "verify-full", false: "disable", 0: "disable" } as const;

const ATTEMPTS: Partial<Record<Mode, Encryption[]>> = {
  allow: ["off", "required"],
  prefer: ["if-offered", "off"],
};

const VERSIONS = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"] as const;

/** libpq reads some files from this folder without being asked. */
function findUsualFile(name: string): string | undefined {
  const path = join(homedir(), ".postgresql", name);
  return existsSync(path) ? path : undefined;
}

function readFile(place: string, path: string | undefined): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch {
    throw new SetupError(`${place} names ${path}, which cannot be read. Check the path.`);
  }
}

function readMode(parameters: Parameters): Mode | undefined {
  const choices = [...MODES, "true", "1", "false", "0"] as const;
  const ssl = parameters.takeOneOf("ssl", [...choices]);
  const required = parameters.take("requiressl", "PGREQUIRESSL")?.startsWith("1") ? "require" : undefined;
  const overridesVariable = ssl ?? (parameters.placeOf("requiressl") === "PGREQUIRESSL" ? undefined : required);
  const mode =
    parameters.takeOneOf("sslmode", [...MODES], overridesVariable ? undefined : "PGSSLMODE") ?? ssl ?? required;
  return mode !== undefined && mode in SWITCHES ? SWITCHES[mode as keyof typeof SWITCHES] : (mode as Mode | undefined);
}

function readCertificates(parameters: Parameters, rootPath: string | undefined): SecureContextOptions {
  function takeFile(name: string, variable?: string): Buffer | undefined {
    const path = parameters.take(name, variable);
    return readFile(parameters.placeOf(name), path);
  }
  const ca = readFile(parameters.placeOf("sslrootcert"), rootPath);
  const [cert, key, pfx] = [takeFile("sslcert", "PGSSLCERT"), takeFile("sslkey", "PGSSLKEY"), takeFile("sslidentity")];
  const passphrase = parameters.take("sslpassword");
  // `require` is not among these, because Node does not tell whether the server asked for a certificate.
  const isWithheld = parameters.takeOneOf("sslcertmode", ["allow", "disable"], "PGSSLCERTMODE") === "disable";
  // In a Prisma URL, `sslcert` names the server's CA. In libpq's it is the client's certificate, and comes with a key.
  return { ca: key ? ca : (ca ?? cert), ...(!isWithheld && (key ? { cert, key, passphrase } : { pfx, passphrase })) };
}

/** Node reads only the first list in a file, so each is passed by itself. */
function readRevocationLists(place: string, paths: string[]): string[] {
  const text = paths.map((path) => readFile(place, path)).join("\n");
  const lists = text.match(/-----BEGIN X509 CRL-----[^-]+-----END X509 CRL-----/g);
  if (lists) return lists;
  throw new SetupError(`${place} holds no revocation list in PEM format. Check the path.`);
}

/** The revocation lists that were asked for, and a parameter that names some. */
function takeRevocations(parameters: Parameters): { crl: string[]; place: string } | undefined {
  const [file, folder] = [parameters.take("sslcrl", "PGSSLCRL"), parameters.take("sslcrldir", "PGSSLCRLDIR")];
  if (!file && !folder) return undefined;
  const crl = file ? readRevocationLists(parameters.placeOf("sslcrl"), [file]) : [];
  if (folder) {
    // These are the names that `openssl rehash` gives to lists.
    const names = tryRead(() => readdirSync(folder).filter((name) => /\.r\d+$/.test(name))) ?? [];
    const paths = names.map((name) => join(folder, name));
    crl.push(...readRevocationLists(parameters.placeOf("sslcrldir"), paths));
  }
  return { crl, place: parameters.placeOf(file ? "sslcrl" : "sslcrldir") };
}

function createContext(certificates: SecureContextOptions) {
  try {
    return createSecureContext(certificates);
  } catch {
    throw new SetupError("A TLS file in DATABASE_URL cannot be used. Check sslcert, sslkey, sslpassword and sslcrl.");
  }
}

/** As in libpq, the server's certificate is checked in the `verify` modes, and in any mode once a CA is named. */
export function readTls(parameters: Parameters): TlsSettings {
  const given = readMode(parameters);
  if (given === "disable") {
    // The environment may name files that are meant for another database, and are missing here.
    parameters.ignoreAll("ssl");
    return { attempts: ["off"], direct: false, sendsName: false, options: {} };
  }
  const accept = parameters.takeOneOf("sslaccept", ["strict", "accept_invalid_certs"]);
  const direct = parameters.takeOneOf("sslnegotiation", ["postgres", "direct"], "PGSSLNEGOTIATION") === "direct";
  const root = parameters.take("sslrootcert", "PGSSLROOTCERT");
  const revocations = takeRevocations(parameters);
  const usualRoot = given?.startsWith("verify") || revocations ? findUsualFile("root.crt") : undefined;
  const rootPath = root === "system" ? undefined : (root ?? usualRoot);
  const certificates = readCertificates(parameters, rootPath);
  const { ca, key, pfx } = certificates;

  const isStrict = root === "system" || accept === "strict";
  const mode = given ?? (isStrict || direct || ca || key || pfx ? "require" : "prefer");
  const skipsCheck = mode === "no-verify" || accept === "accept_invalid_certs";
  const checksChain = !skipsCheck && (isStrict || mode.startsWith("verify") || ca !== undefined);
  // Anyone can get a certificate from a public CA, so without a CA of the user's own only the name proves anything.
  const checksName = isStrict || mode === "verify-full" || ca === undefined;
  if (revocations && !checksChain) {
    throw new SetupError(
      `${revocations.place} needs the certificate to be checked. Add sslmode=verify-full to DATABASE_URL, or remove it.`,
    );
  }
  const usualList = rootPath && checksChain ? findUsualFile("root.crl") : undefined;
  const context = {
    ...certificates,
    crl: revocations?.crl ?? (usualList && readRevocationLists(usualList, [usualList])),
    minVersion: parameters.takeOneOf("ssl_min_protocol_version", [...VERSIONS], "PGSSLMINPROTOCOLVERSION"),
    maxVersion: parameters.takeOneOf("ssl_max_protocol_version", [...VERSIONS], "PGSSLMAXPROTOCOLVERSION"),
  };
  return {
    attempts: checksChain ? ["required"] : (ATTEMPTS[mode] ?? ["required"]),
    direct,
    sendsName: (parameters.take("sslsni", "PGSSLSNI") ?? "1").startsWith("1"),
    options: {
      ...(Object.values(context).some(Boolean) && { secureContext: createContext(context) }),
      ...(!checksName && { checkServerIdentity: () => undefined }),
      rejectUnauthorized: checksChain,
    },
  };
}
