import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { defineProvider } from "../config/define-provider.ts";
import { hmac } from "./hmac.ts";
import { publicKey } from "./public-key.ts";

const DELIVERY = { method: "POST", query: "", headers: {}, body: Buffer.from("{}") };
const common = { header: "x-signature", encoding: "base64" };
const key = { encoding: "base64", prefix: "pk_", privatePrefix: "sk_" };
const SCHEMES = {
  ed25519: publicKey({ ...common, algorithm: "ed25519", key }),
  p256: publicKey({ ...common, algorithm: "ecdsa-p256", key }),
};

function spellings({ publicKey, privateKey }) {
  const spell = (half, type) => {
    const pem = half.export({ type, format: "pem" });
    const der = half.export({ type, format: "der" }).toString("base64");
    return [pem, pem.replaceAll("\n", "\r\n"), pem.replaceAll("\n", "\\n"), der];
  };
  return {
    publics: spell(publicKey, "spki"),
    privates: spell(privateKey, "pkcs8"),
    jwk: privateKey.export({ format: "jwk" }),
  };
}

const KEYS = {
  ed25519: spellings(generateKeyPairSync("ed25519")),
  p256: spellings(generateKeyPairSync("ec", { namedCurve: "P-256" })),
};
const [point, seed] = [KEYS.ed25519.jwk.x, KEYS.ed25519.jwk.d].map((text) => Buffer.from(text, "base64url"));
KEYS.ed25519.publics.push(`pk_${point.toString("base64")}`, point.toString("base64"));
KEYS.ed25519.privates.push(`sk_${seed.toString("base64")}`, Buffer.concat([seed, point]).toString("base64"));

test.each(Object.keys(SCHEMES))(
  "%s: every spelling of the private key signs for every spelling of the public",
  (name) => {
    const scheme = SCHEMES[name];
    for (const secret of KEYS[name].privates) {
      const signed = scheme.sign(DELIVERY, { secrets: [secret], nowMs: 0 });
      for (const spelling of KEYS[name].publics) {
        expect(scheme.read(signed).matches(scheme.importKey(spelling))).toBe(true);
        expect(scheme.read({ ...signed, body: Buffer.from("[]") }).matches(scheme.importKey(spelling))).toBe(false);
      }
    }
  },
);

test.each(Object.keys(SCHEMES))("%s: a public key cannot sign, and the error says what can", (name) => {
  for (const secret of KEYS[name].publics) {
    expect(() => SCHEMES[name].sign(DELIVERY, { secrets: [secret], nowMs: 0 })).toThrow(
      expect.objectContaining({ name: "SetupError", message: expect.stringContaining("--secret") }),
    );
  }
});

test("a key of another algorithm, or none, is refused without being quoted", () => {
  for (const secret of [KEYS.p256.publics[0], KEYS.p256.publics[3], "pk_AAAA", "not a key"]) {
    expect(() => SCHEMES.ed25519.importKey(secret)).toThrow(
      /^it must be the Ed25519 key in PEM, or pk_ followed by base64$/,
    );
  }
  expect(() => SCHEMES.p256.importKey(KEYS.ed25519.publics[0])).toThrow("P-256");
});

test.each([
  [() => hmac({ ...common, algorithm: "md5" }), "algorithm must be sha1, sha256 or sha512"],
  [() => hmac({ ...common, algorithm: "sha256", timestmap: {} }), "timestmap is not an option"],
  [() => hmac({ ...common, algorithm: "sha256", timestamp: { format: "iso" } }), "one of header, prefix and field"],
  [() => hmac({ ...common, algorithm: "sha256", timestamp: { format: "iso", header: "t" } }), "{timestamp}"],
  [() => hmac({ ...common, algorithm: "sha256", timestamp: { format: "iso", prefix: "t=" } }), "separator"],
  [() => publicKey({ ...common, algorithm: "ed25519" }), "key is required"],
  [() => defineProvider({ name: "a", signature: SCHEMES.p256, credentials: { "x-key": "kye" } }), 'names "kye"'],
])("a scheme that would not verify as meant stops start-up (%#)", (define, message) => {
  expect(define).toThrow(message);
});
