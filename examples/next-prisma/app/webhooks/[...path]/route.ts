import { hookwell } from "@/lib/hookwell";

export const POST = hookwell.fetch;
