export interface Mail {
  customerId: string;
  template: "approved" | "declined" | "still-in-review";
}

/** The mail service drops a request whose idempotency key it has seen, so a retry sends nothing twice. */
export async function postMail(mail: Mail, idempotencyKey: string, signal: AbortSignal): Promise<void> {
  const response = await fetch(`${process.env.MAIL_URL}/messages`, {
    method: "POST",
    headers: { "content-type": "application/json", "idempotency-key": idempotencyKey },
    body: JSON.stringify(mail),
    signal,
  });
  if (!response.ok) throw new Error(`The mail service answered ${response.status}.`);
}
