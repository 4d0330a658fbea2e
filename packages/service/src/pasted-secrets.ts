import type { Keys, Source } from "@hookwell/core";
import { secretLabel } from "./secrets.ts";

const PROBLEMS: [pattern: RegExp, problem: string][] = [
  [/^\s|\s$/, "white space around it"],
  [/^["'`\u2018\u201c].*["'`\u2019\u201d]$/s, "quotes around it"],
  [/\p{Cf}/u, "an invisible character in it"],
];

/** Names each of a source's secrets and credentials that seems to have been pasted with extra characters. */
export function findPastedSecrets(source: Source, keys: Keys): { label: string; problem: string }[] {
  const values = keys.secrets.map(({ label, value }) => ({ label, value }));
  for (const [name, secret] of Object.entries(source.secretOptions)) {
    values.push({ label: secretLabel(secret, name), value: keys.options[name] ?? "" });
  }
  const { basicAuth } = source.options;
  if (basicAuth && keys.basicAuth) {
    const [username = "", ...password] = keys.basicAuth.split(":");
    values.push(
      { label: secretLabel(basicAuth.username, "basicAuth.username"), value: username },
      { label: secretLabel(basicAuth.password, "basicAuth.password"), value: password.join(":") },
    );
  }
  return values.flatMap(({ label, value }) => {
    const [, problem] = PROBLEMS.find(([pattern]) => pattern.test(value)) ?? [];
    return problem ? [{ label, problem }] : [];
  });
}
