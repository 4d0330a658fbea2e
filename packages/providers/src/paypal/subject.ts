import type { Payload, Provider } from "@hookwell/core";
import { listOf } from "../subjects.ts";

/** Objects of one payer that other objects name in place of that payer, as a capture names only its order. */
const PARENTS = /^(?:CHECKOUT|BILLING\.SUBSCRIPTION|PAYMENTS\.PAYMENT|PAYMENT\.(?:CAPTURE|SALE))\./;

function peopleIn(resource: Payload): Payload[] {
  const payer = resource.subscriber ?? resource.payer;
  const invoice = resource.invoice ?? resource;
  return listOf([
    payer?.payer_info ?? payer,
    ...listOf(resource.disputed_transactions).map((transaction) => transaction.buyer),
    resource.payment_source?.paypal ?? resource.payment_source?.venmo,
    ...listOf(invoice.primary_recipients).map((recipient) => recipient.billing_info),
    ...listOf(invoice.billing_info),
  ]);
}

export const subject: Provider["subject"] = ({ type, payload: { resource } }) => {
  const people = peopleIn(resource);
  // A refund's id is its own. With no subject, the event is erased with the payment that is its entity.
  const isParent = PARENTS.test(type) && !/\.(?:REFUNDED|REVERSED)$/.test(type);
  return [
    people[0]?.payer_id,
    ...people.flatMap((person) => [person.payer_id ?? person.account_id, person.email_address ?? person.email]),
    resource.customer?.id ?? resource.payer_id,
    resource.payout_item?.receiver,
    isParent ? resource.id : undefined,
    resource.supplementary_data?.related_ids?.order_id ?? resource.order_id,
    resource.billing_agreement_id ?? resource.parent_payment,
    ...listOf(resource.purchase_units).flatMap((unit) => listOf(unit.payments?.captures).map(({ id }) => id)),
    ...listOf(resource.disputed_transactions).map((transaction) => transaction.seller_transaction_id),
  ];
};
