export { type Admin, type AdminOptions, startAdmin } from "./start-admin.ts";
