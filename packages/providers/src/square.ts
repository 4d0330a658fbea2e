import { defineProvider, hmac, type Payload } from "@hookwell/core";

const objectOf = ({ data }: Payload) => data.object?.[data.type] ?? {};

/** Square. It signs the notification URL, so the source needs `publicUrl`. */
export const square = defineProvider({
  name: "square",
  signature: hmac({
    algorithm: "sha256",
    encoding: "base64",
    header: "x-square-hmacsha256-signature",
    signedContent: "{url}{body}",
  }),
  key: ({ payload }) => payload.event_id,
  type: ({ payload }) => payload.type,
  entity({ payload }) {
    if (!payload?.data?.id || !payload.data.type) return undefined;
    const { type, id, deleted } = payload.data;
    const { status, state } = objectOf(payload);
    // An order's events hold a summary that is named after the event, such as `order_updated`.
    const kind = type.startsWith("order_") ? "order" : type;
    return { kind, id, status: deleted ? "deleted" : (status ?? state), changedAt: payload.created_at };
  },
  rank: ({ payload }) => (payload.data.deleted ? 2 ** 24 : objectOf(payload).version),
  subject: ({ payload }) => (payload.data.type === "customer" ? payload.data.id : objectOf(payload).customer_id),
  sample: {
    payload({ id, type = "payment.updated", now }) {
      const [kind = ""] = type.split(".");
      const object = { id: "obj_sample", status: "COMPLETED", version: 1, customer_id: "customer_sample" };
      return {
        merchant_id: "merchant_sample",
        type,
        event_id: id,
        created_at: now.toISOString(),
        data: { type: kind, id: object.id, object: { [kind]: object } },
      };
    },
  },
});
