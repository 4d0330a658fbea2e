import { defineConfig } from "hookwell";
import { kyc } from "./in-config.ts";

/** A source, and no handler. */
export default defineConfig({ sources: [kyc] });
