import { duration, forTenant, hasTenantSecrets, isSetupError, readOffer, type Source, tryRead } from "@hookwell/core";
import { isRecovered, type KeptRejection } from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import { resolveKeys, resolveTenantSecrets } from "@hookwell/service";
import type { Explanation } from "../schemas/rejections.ts";
import { type Cause, type Evidence, type KeyedSource, matchingSecret, runRetry, suspects } from "./causes.ts";
import { explainVendorKey, needsVendorKey, VENDOR_KEY_UNCHECKED } from "./vendor-key.ts";

type Verdict = Cause & Pick<Explanation, "tried" | "unchecked">;

/** Returns the cause if the rejection's record alone shows it, with no secret needed. */
function fromRecord({ code, detail, retryState }: KeptRejection): Cause | undefined {
  if (isRecovered(retryState)) {
    return {
      cause: "recovered",
      explanation: retryState === "skipped" ? detail : "A retry verified it, and its event is stored.",
      remedy: "None is needed.",
    };
  }
  if (code === "body_too_large") {
    const remedy = "If the vendor sent it, raise the source's maxBodyBytes and have it sent again.";
    return { cause: "too_large", explanation: detail, remedy };
  }
  if (code === "unknown_tenant") {
    const remedy =
      "Check the tenant's id in the URL that the vendor has, and that tenants.secrets returns a secret for it. " +
      "Then have the vendor send it again.";
    return { cause: "unknown_tenant", explanation: detail, remedy };
  }
  if (code !== "credentials_invalid") return undefined;
  return {
    cause: "credentials",
    explanation: `${detail} Credentials are never kept, so what was sent cannot be compared.`,
    remedy: "Give the vendor and the source the same credentials, and check that no proxy drops the header.",
  };
}

function windowRemedy({ options }: Source, lateSeconds: number, rejection: KeptRejection): string {
  const next = rejection.retryable ? runRetry(rejection) : "have the vendor send it again";
  const gap = Math.ceil(Math.abs(lateSeconds));
  if (gap <= options.toleranceSeconds) {
    return `It is within the source's toleranceSeconds as admin has it, so ${next}. A narrower window that the sender asks for must be widened at the vendor.`;
  }
  const why =
    lateSeconds < 0 ? "To accept it" : "If both are right, the vendor may not sign its retries again. To accept it";
  return `${why}, raise the source's toleranceSeconds from ${options.toleranceSeconds} to at least ${gap}, restart ingest and ${next}.`;
}

function explainTime(evidence: Evidence, rejection: KeptRejection): Cause {
  const { receivedAt, detail, body } = rejection;
  const { source, delivery, secrets } = evidence;
  const signedAtMs = tryRead(() => readOffer(source, delivery))?.signedAtMs;
  const arrivedMs = receivedAt.getTime();
  if (signedAtMs && [signedAtMs / 1000, signedAtMs * 1000].some((ms) => Math.abs(ms - arrivedMs) < 86_400_000)) {
    const [sent, read] = signedAtMs > arrivedMs ? ["milliseconds", "seconds"] : ["seconds", "milliseconds"];
    return {
      cause: "timestamp_unit",
      explanation: `Its timestamp is in ${sent}, and ${source.provider.name} signs in ${read}.`,
      remedy: "Correct the sender, or the timestamp's format in the provider.",
    };
  }
  const late = (arrivedMs - (signedAtMs ?? 0)) / 1000;
  const gap =
    signedAtMs === undefined
      ? detail
      : `It was signed ${duration(Math.abs(late))} ${late < 0 ? "after" : "before"} it arrived, by ingest's clock.`;
  const secret = matchingSecret(evidence, delivery);
  const signature = secret
    ? ` The signature itself is right, by ${secret.label}.`
    : " The signature matches no secret either, so it may not be the vendor's.";
  return {
    cause: "clock_skew",
    explanation: gap + (body && secrets.length > 0 ? signature : ""),
    remedy: `Synchronise the clocks of ingest's machine and the sender. ${windowRemedy(source, late, rejection)}`,
  };
}

function unexplained(rejection: KeptRejection, { delivery }: Evidence): Cause {
  const { code, detail } = rejection;
  if (code !== "signature_mismatch") {
    return {
      cause: "not_signed",
      explanation: `${detail} It does not have the kind of signature that this source's vendor uses.`,
      remedy:
        "If the vendor sent it, turn signing on there, and check the source's preset and that no proxy drops headers.",
    };
  }
  const { headers, body } = delivery;
  if (headers["content-encoding"]?.includes("gzip") && body.length > 0 && body[0] !== 0x1f) {
    return {
      cause: "body_compressed",
      explanation: "Its Content-Encoding says gzip and its body is not, so it was probably decompressed on the way.",
      remedy: "Turn off request decompression in every proxy. Then have the vendor send it again.",
    };
  }
  return {
    cause: "unknown",
    explanation:
      "None of the usual causes fits. Most likely it is forged, or signed with a secret that Hookwell does not have.",
    remedy: `If the vendor's secret has changed, give ingest the new one and ${runRetry(rejection)}.`,
  };
}

function verifiesNow(rejection: KeptRejection, label: string): Cause {
  return {
    cause: "verifies_now",
    explanation: `It verifies with ${label} as admin has it now, so ingest had another secret or config when it arrived.`,
    remedy: `Check that ingest has the same now, then ${rejection.retryable ? runRetry(rejection) : "have the vendor send it again"}.`,
  };
}

/** Tries the usual causes against the kept bytes. It names secrets by label, and computes no signature to show. */
export async function explain(
  { config, directory }: Pick<Parts, "config" | "directory">,
  rejection: KeptRejection,
): Promise<Verdict> {
  const [tried, unchecked]: [string[], string[]] = [[], []];
  const verdict = (cause: Cause) => ({ ...cause, tried, unchecked });
  const recorded = fromRecord(rejection);
  if (recorded) return verdict(recorded);

  const { tenant } = rejection;
  // Only this tenant's secrets are ever tried, so an explanation says nothing about another tenant's.
  const withSecrets = async (source: Source): Promise<KeyedSource> => {
    try {
      if (!hasTenantSecrets(source)) return { source, secrets: resolveKeys(source, directory).secrets };
      if (!tenant) return { source, secrets: [] };
      return { source: forTenant(source, tenant), secrets: await resolveTenantSecrets(source, tenant) };
    } catch (error) {
      if (!isSetupError(error)) throw error;
      unchecked.push(`Admin lacks a secret, so causes that need it were not tried. ${error.message}`);
      return { source, secrets: [] };
    }
  };
  const source = config.sources.find((one) => one.name === rejection.source);
  if (!source) {
    const explanation = `Admin's config has no source "${rejection.source}".`;
    return verdict({ cause: "unknown", explanation, remedy: "Run admin with the same config as ingest." });
  }
  const { method, query, body } = rejection;
  const evidence: Evidence = {
    ...(await withSecrets(source)),
    delivery: { method, query, headers: JSON.parse(rejection.headers), body: body ?? Buffer.alloc(0) },
    others: await Promise.all(config.sources.filter((one) => one !== source).map(withSecrets)),
  };
  if (!body) unchecked.push("Its body was too large to keep, so its signature could not be tried.");
  if (needsVendorKey(evidence)) {
    unchecked.push(VENDOR_KEY_UNCHECKED);
    if (rejection.code === "signature_mismatch") return verdict(explainVendorKey(rejection));
    // Without the key, no secret can be said to match or not to match.
    evidence.secrets = [];
  }
  if (rejection.code === "timestamp_outside_window") return verdict(explainTime(evidence, rejection));
  if (!body) return verdict(unexplained(rejection, evidence));

  const secret = matchingSecret(evidence, evidence.delivery);
  if (secret) return verdict(verifiesNow(rejection, secret.label));
  // A signature that could not even be read can only be another source's.
  const isMismatch = rejection.code === "signature_mismatch";
  if (isMismatch) tried.push("clock skew");
  for (const { cause, name, applies, test, remedy } of suspects(rejection)) {
    if (!applies(evidence) || !(isMismatch || cause === "other_source")) continue;
    const explanation = test(evidence);
    if (explanation) return verdict({ cause, explanation, remedy });
    tried.push(name);
  }
  return verdict(unexplained(rejection, evidence));
}
