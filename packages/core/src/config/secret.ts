import { is } from "./shape.ts";

export type SecretReference =
  { kind: "env"; name: string; optional: boolean } | { kind: "file"; path: string; optional: boolean };

/** A reference, resolved only by the process that needs it, or the value itself. */
export type Secret = SecretReference | string;

/**
 * Refers to a secret in an environment variable. Only a process that needs the secret reads it.
 *
 * @example
 * const secrets = [env("TODEN_SECRET"), env("TODEN_OLD_SECRET", { optional: true })];
 */
export function env(name: string, { optional = false }: { optional?: boolean } = {}): SecretReference {
  return { kind: "env", name, optional };
}

/**
 * Refers to a secret in a file, which is read again when it changes. The path is relative to the config file.
 *
 * @example
 * const kyc = toden("kyc", { secrets: secretFile("/run/secrets/toden") });
 */
export function secretFile(path: string, { optional = false }: { optional?: boolean } = {}): SecretReference {
  return { kind: "file", path, optional };
}

export function isSecret(value: unknown): value is Secret {
  if (typeof value === "string") return true;
  const { kind, name, path } = Object(value);
  return (kind === "env" && typeof name === "string") || (kind === "file" && typeof path === "string");
}

export const secretShape = is.custom<Secret>(isSecret, 'must be env("NAME"), secretFile("path") or a string');

export const isOneOrMoreSecrets = (value: unknown) => [value].flat().length > 0 && [value].flat().every(isSecret);

export const oneOrMoreSecretsShape = is.custom<Secret | readonly Secret[]>(
  isOneOrMoreSecrets,
  'must be env("NAME"), secretFile("path") or a string, or a list of them',
);
