import { drain } from "@/lib/hookwell";

export const maxDuration = 60;

/** Runs retries, timers and whatever an earlier drain had to leave. Vercel's scheduler sends this header. */
export async function GET(request: Request) {
  const secret = process.env.CRON_SECRET;
  if (!secret || request.headers.get("authorization") !== `Bearer ${secret}`)
    return new Response(null, { status: 401 });
  return Response.json(await drain());
}
