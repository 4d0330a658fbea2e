export { finlight } from "./finlight.ts";
export { github } from "./github.ts";
export { mailland } from "./mailland.ts";
export { shopify } from "./shopify.ts";
export { standardWebhooks, svix } from "./standard-webhooks.ts";
export { stripe } from "./stripe/stripe.ts";
export { toden } from "./toden.ts";
