import { defineConfig } from "hookwell";
import { kyc } from "./sources.ts";

export default defineConfig({
  sources: [kyc],
  handlers: () => import("./handlers.ts"),
  drizzle: { casing: "snake_case" },
});
