/** Next.js calls this once when a server starts, and not during the build. */
export async function register() {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { hasWorker, hookwell } = await import("@/lib/hookwell");
  // A serverless host starts many instances, so there the deploy runs `hookwell migrate`.
  if (!hasWorker) return;
  await hookwell.migrate();
  await hookwell.startWorker();
}
