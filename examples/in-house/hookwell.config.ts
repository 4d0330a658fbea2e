import { defineConfig, env } from "hookwell";
import { warehouse } from "./warehouse.ts";

export const parcels = warehouse("parcels", { secrets: env("WAREHOUSE_SECRET") });

export default defineConfig({ sources: [parcels] });
