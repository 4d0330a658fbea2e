import { type KeyObject, sign, verify, X509Certificate } from "node:crypto";
import { check, functionShape, patternShape } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { type Delivery, isRefusal, type Refusal, refuse } from "../delivery.ts";
import { type Algorithm, type HeaderOptions, headerFields, headerScheme } from "./header-scheme.ts";
import {
  findSigningKey,
  importSecretOrTestKey,
  isTestKey,
  secretText,
  UNLISTED_TEST_KEY,
  type VendorAnswer,
  type VendorKey,
} from "./key-lookup.ts";
import type { Scheme } from "./scheme.ts";
import { joinParts, type SignedInput, type SignedParts } from "./signed-content.ts";

export interface CertificateOptions extends Omit<HeaderOptions, "signedContent" | "separator"> {
  /** The hash that is signed. The certificate's key decides between RSA (PKCS #1 v1.5) and ECDSA. */
  algorithm: "sha1" | "sha256" | "sha512";
  /** The header that holds the certificate's URL. */
  urlHeader: string;
  /** The hosts that serve the vendor's certificates. A pattern must match the whole host. */
  hosts: readonly (string | RegExp)[];
  /** The paths of the vendor's certificates. It must match the whole path. */
  path: RegExp;
  /**
   * One certificate signs for all of a vendor's customers, so something signed must say that the delivery is yours.
   * Either this includes `secret`, which is one of the source's `secrets`, or `audience` is given.
   */
  signedContent(input: SignedInput & { secret: string }): SignedParts;
  /** Reads the signed value that says whom the delivery is for. It must equal one of the source's `secrets`. */
  audience?(delivery: Delivery): string | undefined;
}

const { separator: _, ...withoutSeparator } = headerFields;
const optionsShape = is.object({
  ...withoutSeparator,
  algorithm: is.oneOf(["sha1", "sha256", "sha512"]),
  urlHeader: is.text,
  hosts: is.array(is.either([is.text, patternShape], "must be a host or a regular expression")).notEmpty(),
  path: patternShape,
  signedContent: functionShape,
  audience: functionShape.optional(),
});

/** What a delivery signed with a test key has as its certificate's URL, and as its `secret`. */
const TEST_URL = "https://test-key.invalid/certificate.pem";
const TEST_SECRET = "test-key";

const MAX_URL_LENGTH = 500;

const whole = (pattern: RegExp) => new RegExp(`^(?:${pattern.source})$`, pattern.flags.replace(/[gmy]/g, ""));

function vendorUrls({ hosts, path }: CertificateOptions): (text: string) => boolean {
  const allowed = hosts.map((host) => (typeof host === "string" ? host.toLowerCase() : whole(host)));
  const paths = whole(path);
  return (text) => {
    if (text.length > MAX_URL_LENGTH || !URL.canParse(text)) return false;
    const { host, pathname } = new URL(text);
    // Each certificate has one URL. Credentials, a query, a fragment or dot segments must not create another.
    if (text !== `https://${host}${pathname}` || !paths.test(pathname)) return false;
    return allowed.some((one) => (typeof one === "string" ? one === host : one.test(host)));
  };
}

// The certificate is trusted because the vendor's host served it over HTTPS, so its chain is not checked.
function readCertificate({ status, body }: VendorAnswer): VendorKey[] {
  if (status !== 200) throw new Error("The answer is not a certificate.");
  const { publicKey, validFrom, validTo } = new X509Certificate(body);
  return [{ key: publicKey, validFromMs: Date.parse(validFrom), validUntilMs: Date.parse(validTo) }];
}

function certificateAlgorithm(hash: string): Algorithm {
  const canVerify = (key: KeyObject) => key.asymmetricKeyType === "rsa" || key.asymmetricKeyType === "ec";
  return {
    importKey(secret) {
      const key = importSecretOrTestKey(secret);
      if (!isTestKey(key) || canVerify(key)) return key;
      throw new Error("a test key must be an RSA or EC key");
    },
    verifyAny: (key, content, signatures) =>
      canVerify(key) && signatures.some((signature) => verify(hash, joinParts(content), key, signature)),
    sign: (secret, content) => sign(hash, joinParts(content), findSigningKey([secret])),
  };
}

/**
 * A signature in a header, verified with an X.509 certificate whose URL the request names. The source's secrets say
 * which deliveries are yours.
 *
 * @example
 * certificate({
 *   algorithm: "sha256",
 *   encoding: "base64",
 *   header: "x-acme-signature",
 *   urlHeader: "x-acme-certificate",
 *   hosts: ["keys.acme.example"],
 *   path: /\/certificates\/\w+\.pem/,
 *   signedContent: ({ secret, body }) => [secret, ".", body],
 * });
 */
export function certificate(options: CertificateOptions): Scheme {
  check(optionsShape, options, "certificate()");
  const urlHeader = options.urlHeader.toLowerCase();
  const isVendorUrl = vendorUrls(options);
  const algorithm = certificateAlgorithm(options.algorithm);
  const forSecret = (secret: string) =>
    headerScheme({ ...options, signedContent: (input) => options.signedContent({ ...input, secret }) }, algorithm);
  const forTests = forSecret(TEST_SECRET);
  const otherAudience: Refusal = refuse(
    "signature_mismatch",
    "It is addressed to an account or topic that is not among the source's secrets.",
  );

  return {
    ...forTests,
    fetchesKeys: true,

    read(delivery, publicUrl) {
      const offer = forTests.read(delivery, publicUrl);
      if (isRefusal(offer)) return offer;
      const url = delivery.headers[urlHeader] ?? "";
      if (url === TEST_URL) return { ...offer, mismatch: UNLISTED_TEST_KEY };
      if (!isVendorUrl(url)) {
        return refuse("signature_malformed", "The certificate's URL is missing, or is not one of the vendor's.");
      }
      return {
        ...offer,
        matches: () => false,
        mismatch: options.audience && otherAudience,
        lookUp(key) {
          if (isTestKey(key)) return undefined;
          const secret = secretText(key);
          if (options.audience && options.audience(delivery) !== secret) return undefined;
          const bound = forSecret(secret).read(delivery, publicUrl);
          return isRefusal(bound) ? undefined : { request: { url }, read: readCertificate, matches: bound.matches };
        },
      };
    },

    sign(delivery, signing) {
      const pem = String(findSigningKey(signing.secrets).export({ type: "pkcs8", format: "pem" }));
      const named = { ...delivery, headers: { ...delivery.headers, [urlHeader]: TEST_URL } };
      return forTests.sign(named, { ...signing, secrets: [pem] });
    },
  };
}
