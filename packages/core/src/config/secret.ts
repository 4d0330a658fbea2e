import { z } from "zod";

export type SecretReference =
  { kind: "env"; name: string; optional: boolean } | { kind: "file"; path: string; optional: boolean };

/** A reference, resolved only by the process that needs it, or the value itself. */
export type Secret = SecretReference | string;

export function env(name: string, { optional = false }: { optional?: boolean } = {}): SecretReference {
  return { kind: "env", name, optional };
}

/** Read again whenever it changes. A relative path starts at the config file's folder. */
export function secretFile(path: string, { optional = false }: { optional?: boolean } = {}): SecretReference {
  return { kind: "file", path, optional };
}

export function isSecret(value: unknown): value is Secret {
  if (typeof value === "string") return true;
  const { kind, name, path } = Object(value);
  return (kind === "env" && typeof name === "string") || (kind === "file" && typeof path === "string");
}

export const secretShape = z.custom<Secret>(isSecret, 'must be env("NAME"), secretFile("path") or a string');
