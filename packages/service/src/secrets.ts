import { resolve } from "node:path";
import {
  hasTenantSecrets,
  isSetupError,
  type Keys,
  outgoingScheme,
  type Secret,
  SetupError,
  type Source,
  tryRead,
} from "@hookwell/core";
import { isInDotEnv, readTrimmed } from "./environment.ts";

/** Names a secret without showing it. */
export function secretLabel(secret: Secret, field: string): string {
  if (typeof secret === "string") return field;
  return secret.kind === "env" ? secret.name : secret.path;
}

/** Removes pasted line ends. Spaces stay, because some vendors allow them in a secret. */
export const withoutLineEnds = (secret: string) => secret.replace(/^[\uFEFF\r\n]+|[\r\n]+$/g, "");

function readValue(secret: Secret, directory: string): string | undefined {
  if (typeof secret === "string" || secret.kind === "env") {
    const value = typeof secret === "string" ? secret : process.env[secret.name];
    return value?.trim() ? withoutLineEnds(value) : undefined;
  }
  try {
    return readTrimmed(resolve(directory, secret.path)) || undefined;
  } catch (error) {
    if (isSetupError(error)) throw error;
    return undefined;
  }
}

export interface SecretPlace {
  /** As in `Source "kyc"`. */
  owner: string;
  field: string;
  directory: string;
}

function remedyFor(variable: string): string {
  if (!tryRead(() => isInDotEnv(variable))) return "Set it in the environment or in .env.";
  return variable in process.env
    ? "An empty value in the environment hides the one in .env. Unset it."
    : "It is in .env, which only the hookwell command reads. Set it in the environment, as `node --env-file=.env` does.";
}

function missing(secret: Secret, { owner, field, directory }: SecretPlace): SetupError {
  if (typeof secret === "string")
    return new SetupError(`${owner}: ${field} is empty. Give it a value.`, { code: "secret_missing" });
  const problem =
    secret.kind === "env"
      ? `the variable ${secret.name}, which is unset or empty. ${remedyFor(secret.name)}`
      : `the file ${resolve(directory, secret.path)}, which is missing, unreadable or empty. Put the secret in it.`;
  return new SetupError(`${owner}: ${field} needs ${problem}`, { code: "secret_missing" });
}

/** Reads a secret's current value. If it is unset, this throws, unless the secret is marked `optional`. */
export function findSecret(secret: Secret, place: SecretPlace): string | undefined {
  const value = readValue(secret, place.directory);
  if (value === undefined && (typeof secret === "string" || !secret.optional)) throw missing(secret, place);
  return value;
}

export function requireSecret(secret: Secret, place: SecretPlace): string {
  const value = readValue(secret, place.directory);
  if (value === undefined) throw missing(secret, place);
  return value;
}

/** Reads the secrets with which Hookwell signs its own requests. */
export function resolveOutgoingSecrets(given: Secret | readonly Secret[], place: SecretPlace): string[] {
  const listed = [given].flat();
  const secrets = listed.flatMap((secret) => findSecret(secret, place) ?? []);
  // Some may be optional, but one must be set.
  if (secrets.length === 0) throw missing(listed[0] ?? "", place);
  if (secrets.every((secret) => tryRead(() => outgoingScheme.importKey(secret)))) return secrets;
  throw new SetupError(
    `${place.owner}: ${place.field} must be base64. Make one: echo whsec_$(openssl rand -base64 32)`,
  );
}

/** Reads all the secrets that are needed to verify a source's deliveries, except those of its tenants. */
export function resolveKeys(source: Source, directory: string): Keys {
  const owner = `Source "${source.name}"`;
  const place = (field: string) => ({ owner, field, directory });
  const { basicAuth } = source.options;

  const secrets = source.options.secrets.flatMap((secret, index) => {
    const value = findSecret(secret, place("secrets"));
    if (value === undefined) return [];
    const label = secretLabel(secret, `secrets[${index}]`);
    try {
      return [{ label, value, key: source.scheme.importKey(value) }];
    } catch (error) {
      throw new SetupError(
        `${owner}: ${label} is not a valid ${source.provider.name} secret: ${(error as Error).message}.`,
      );
    }
  });
  if (secrets.length === 0 && !hasTenantSecrets(source) && !source.scheme.allowsUnsigned)
    throw missing(source.options.secrets[0] ?? "", place("secrets"));

  const basic = (part: "username" | "password") =>
    basicAuth && requireSecret(basicAuth[part], place(`basicAuth.${part}`));
  const options = Object.entries(source.secretOptions).map(([name, secret]) => [name, findSecret(secret, place(name))]);
  return {
    secrets,
    basicAuth: basicAuth && `${basic("username")}:${basic("password")}`,
    options: Object.fromEntries(options),
  };
}
