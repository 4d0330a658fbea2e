/** Next.js calls this once when a server starts, and not during the build. */
export async function register() {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { hookwell } = await import("@/lib/hookwell");
  await hookwell.migrate();
  await hookwell.startWorker();
}
