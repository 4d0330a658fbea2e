import type { Prisma } from "@/generated/client";

/** The app's own code, which knows nothing of Hookwell. */
export async function recordStatus(tx: Prisma.TransactionClient, id: string, status: string | null): Promise<void> {
  await tx.statusChange.create({ data: { verificationId: id, status } });
  await tx.verification.upsert({ where: { id }, create: { id, status }, update: { status } });
}
