import { defineProvider, hmac } from "hookwell";

export const warehouse = defineProvider({
  name: "warehouse",
  signature: hmac({
    algorithm: "sha256",
    encoding: "hex",
    header: "x-warehouse-signature",
    timestamp: { header: "x-warehouse-time", format: "seconds" },
    signedContent: "{timestamp}.{body}",
  }),
  key: ({ payload }) => payload.id,
  type: ({ payload }) => payload.kind,
  entity: ({ payload }) => ({ kind: "parcel", id: payload.parcel, status: payload.state, changedAt: payload.at }),
  sample: {
    payload: ({ id, type = "parcel.moved", now }) => ({ id, kind: type, parcel: "p_1", state: "packed", at: now }),
  },
});
