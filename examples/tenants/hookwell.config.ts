import { drizzle } from "drizzle-orm/postgres-js";
import { createConfig } from "./app.ts";

// The app's own client. It connects on the first lookup.
const db = drizzle({ connection: { url: process.env.DATABASE_URL, max: 5 }, casing: "snake_case" });

export default createConfig(() => db);
