import { after } from "next/server";
import { drain, hasWorker, hookwell } from "@/lib/hookwell";

export const maxDuration = 60;

export async function POST(request: Request) {
  const response = await hookwell.fetch(request);
  if (response.ok && !hasWorker) after(drain);
  return response;
}
