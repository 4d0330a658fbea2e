import type { Hookwell } from "hookwell/server";

const PENDING = "We are confirming your payment. Reload this page in a moment.";

/** Checkout sends the customer here, often before Stripe's webhook has arrived. */
export async function successPage({ sync }: Hookwell, sessionId: string): Promise<string> {
  const session = await sync("billing", "checkout.session", sessionId);
  if (session.entity?.status === "expired") return "This checkout has expired.";
  if (session.entity?.status !== "complete") return PENDING;
  const id = session.entity.object?.subscription;
  if (!id) return "This checkout has no subscription.";
  const { entity, handled } = await sync("billing", "subscription", id, { waitMs: 5000 });
  // With `handled`, the rest of the app sees this status in its own table too.
  if (!handled || entity?.status === "incomplete") return PENDING;
  return `Your subscription is ${entity?.status}.`;
}
