import { expect, test } from "vitest";
import { followMessages } from "./messages.ts";

function message(tag: string, body: string): Buffer {
  const bytes = Buffer.from(`${tag}....${body}`);
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

test("the same messages are found however the stream is cut, and never inside a row", () => {
  const row = message("D", message("E", "only data").toString("latin1"));
  const stream = Buffer.concat([message("1", ""), row, message("E", "an error"), row, message("Z", "I")]);
  for (let size = 1; size <= stream.length; size++) {
    const found: string[] = [];
    const follow = followMessages("EZ", (tag, body) => found.push(`${tag} ${body}`));
    for (let at = 0; at < stream.length; at += size) follow(stream.subarray(at, at + size));
    expect(found).toEqual(["E an error", "Z I"]);
  }
});
