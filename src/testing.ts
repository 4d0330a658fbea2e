export type { Pipeline, SignedDelivery } from "@hookwell/local";
export { checkOrders, runHandler, signDelivery, startPipeline } from "@hookwell/local";
