import type { KeyObject } from "node:crypto";
import { type Delivery, type LiveSecret, readOffer, type Source, tryRead } from "@hookwell/core";
import type { Explanation } from "../schemas/rejections.ts";
import {
  likelyUrls,
  recodedSecrets,
  recompressedBodies,
  respelledQueries,
  rewrittenBodies,
  spacedSecrets,
  type Variant,
} from "./variants.ts";

export type Cause = Pick<Explanation, "cause" | "explanation" | "remedy">;

export interface KeyedSource {
  source: Source;
  /** Empty where admin lacks them. */
  secrets: readonly LiveSecret[];
}

export interface Evidence extends KeyedSource {
  delivery: Delivery;
  others: readonly KeyedSource[];
}

function verifies(source: Source, delivery: Delivery, key: KeyObject | undefined, url?: string) {
  return Boolean(key && tryRead(() => readOffer(source, delivery, url)?.matches(key)));
}

export function matchingSecret({ source, secrets }: KeyedSource, delivery: Delivery, url?: string) {
  return secrets.find((secret) => verifies(source, delivery, secret.key, url));
}

function alteredSecret({ source, secrets, delivery }: Evidence, alter: typeof spacedSecrets): string | undefined {
  for (const secret of secrets) {
    const [how] = alter(source, secret).find(([, key]) => verifies(source, delivery, key)) ?? [];
    if (how) return `The sender signed with ${secret.label} ${how}.`;
  }
  return undefined;
}

function alteredBody(evidence: Evidence, variants: Iterable<Variant<Buffer>>): string | undefined {
  for (const [how, body] of variants) {
    if (body && matchingSecret(evidence, { ...evidence.delivery, body })) return `The sender signed this body ${how}.`;
  }
  return undefined;
}

function otherSource({ source, delivery, others }: Evidence): string | undefined {
  for (const other of others) {
    const imported = (secret: LiveSecret) => tryRead(() => source.scheme.importKey(secret.value));
    const secret =
      matchingSecret(other, delivery) ?? other.secrets.find((one) => verifies(source, delivery, imported(one)));
    if (secret) return `It is signed with ${secret.label}, a secret of the source "${other.source.name}".`;
  }
  return undefined;
}

function otherUrl(evidence: Evidence): string | undefined {
  const { source, delivery } = evidence;
  for (const url of likelyUrls(source, delivery.headers)) {
    const found = `The sender signed the URL ${url}`;
    if (matchingSecret(evidence, delivery, url)) return `${found}, and publicUrl is ${source.options.publicUrl}.`;
    if (delivery.query && matchingSecret(evidence, { ...delivery, query: "" }, url)) {
      return `${found} without the query that the request has.`;
    }
  }
  return undefined;
}

function otherQuery(evidence: Evidence): string | undefined {
  for (const [how, query] of respelledQueries(evidence.delivery.query)) {
    if (query !== undefined && matchingSecret(evidence, { ...evidence.delivery, query })) {
      return `The sender signed the URL with its query ${how}.`;
    }
  }
  return undefined;
}

interface Suspect extends Omit<Cause, "explanation"> {
  /** For the list of what was ruled out. */
  name: string;
  applies(evidence: Evidence): boolean;
  /** Returns the explanation if the signature verifies with this cause assumed. */
  test(evidence: Evidence): string | undefined;
}

const hasSecrets = ({ secrets }: Evidence) => secrets.length > 0;

type RejectionOwner = Pick<Explanation, "source" | "tenant">;

/** The tenant is quoted because a shell gives `|` a meaning. */
export const runRetry = ({ source, tenant }: RejectionOwner) =>
  `run \`hookwell rejections retry --source ${source}${tenant ? ` --tenant '${tenant}'` : ""}\``;

/** Why a signature may fail to match, likeliest first. */
export function suspects(rejection: RejectionOwner): Suspect[] {
  const retry = runRetry(rejection);
  const resend = "Then have the vendor send it again: only the bytes as they arrived are ever verified.";
  return [
    {
      cause: "secret_white_space",
      name: "white space in the secret",
      applies: hasSecrets,
      test: (evidence) => alteredSecret(evidence, spacedSecrets),
      remedy: `Make the secret the same on both sides, with no white space around it. If it was ours that changed, ${retry}.`,
    },
    {
      cause: "secret_encoding",
      name: "the wrong encoding of the secret",
      applies: hasSecrets,
      test: (evidence) => alteredSecret(evidence, recodedSecrets),
      remedy: `Copy the secret exactly as the vendor shows it, and check that the source uses this vendor's preset. Then ${retry}.`,
    },
    {
      cause: "other_source",
      name: "another source's secret",
      applies: ({ others }) => others.some((other) => other.secrets.length > 0),
      test: otherSource,
      remedy: `Point the vendor at that source's URL. If the two secrets were swapped, swap them back and ${retry}.`,
    },
    {
      cause: "body_reserialised",
      name: "a re-serialised body",
      applies: hasSecrets,
      test: (evidence) => alteredBody(evidence, rewrittenBodies(evidence.delivery.body)),
      remedy: `Something on the way parses the body and writes it again. Make it pass the bytes through. ${resend}`,
    },
    {
      cause: "body_compressed",
      name: "a body compressed or decompressed on the way",
      applies: hasSecrets,
      test: (evidence) => alteredBody(evidence, recompressedBodies(evidence.delivery.body)),
      remedy: `Turn off request compression and decompression in the sender and in every proxy. ${resend}`,
    },
    {
      cause: "public_url",
      name: "the wrong public URL",
      applies: (evidence) => hasSecrets(evidence) && evidence.source.scheme.signsUrl === true,
      test: otherUrl,
      remedy: `Set the source's publicUrl to the URL as the vendor has it, let no proxy add a query, restart ingest and ${retry}.`,
    },
    {
      cause: "public_url",
      name: "another spelling of the query",
      applies: (evidence) =>
        hasSecrets(evidence) && evidence.source.scheme.signsUrl === true && evidence.delivery.query !== "",
      test: otherQuery,
      remedy: `The query changed between signing and arrival. Give the vendor a URL with no query, or with its parameters in alphabetical order and no characters that need escaping. ${resend}`,
    },
  ];
}
