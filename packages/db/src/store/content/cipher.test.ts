import { createDecipheriv, hkdfSync } from "node:crypto";
import { expect, test } from "vitest";
import { Cipher, keyIdOf, OVERHEAD_BYTES } from "./cipher.ts";

const secret = Buffer.alloc(32, 7);
const plaintext = Buffer.from("passport number 1234567");

test("a value has the documented layout, and decrypts with node:crypto alone", () => {
  const value = new Cipher(secret).encrypt(plaintext, "here");
  const key = Buffer.from(hkdfSync("sha256", secret, value.subarray(5, 17), "hookwell working key 1", 32));
  const decipher = createDecipheriv("aes-256-gcm", key, value.subarray(17, 29));
  decipher.setAAD(Buffer.from("here")).setAuthTag(value.subarray(-16));
  expect(Buffer.concat([decipher.update(value.subarray(29, -16)), decipher.final()])).toEqual(plaintext);
  expect(value.length).toBe(plaintext.length + OVERHEAD_BYTES);
  expect(keyIdOf(value)).toBe(new Cipher(secret).id);
});

test("another process decrypts a value, but not in another place, with another key or after a change", () => {
  const value = new Cipher(secret).encrypt(plaintext, "here");
  const reader = new Cipher(secret);
  expect(reader.decrypt(value, "here")).toEqual(plaintext);
  expect(reader.decrypt(value, "there")).toBeUndefined();
  expect(new Cipher(Buffer.alloc(32, 8)).decrypt(value, "here")).toBeUndefined();
  for (let at = 0; at < value.length; at++) {
    const changed = Buffer.from(value);
    changed[at] = (changed[at] as number) ^ 1;
    expect(keyIdOf(changed) === reader.id && reader.decrypt(changed, "here"), `byte ${at}`).toBeFalsy();
  }
});

test("no nonce is used twice, and an empty value comes back empty", () => {
  const cipher = new Cipher(secret);
  const values = Array.from({ length: 1000 }, () => cipher.encrypt(Buffer.alloc(0), "here"));
  expect(new Set(values.map((value) => value.toString("hex", 17, 29))).size).toBe(1000);
  expect(values.map((value) => cipher.decrypt(value, "here")?.length)).toEqual(values.map(() => 0));
});
