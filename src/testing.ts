export type { Draft } from "@hookwell/core";
export type {
  CheckOrdersOptions,
  DrizzleDatabase,
  EnqueuedTask,
  FetchCurrentStub,
  Pipeline,
  PipelineOptions,
  RunHandlerOptions,
  SignedDelivery,
  SignOptions,
} from "@hookwell/local";
export { checkOrders, runHandler, signDelivery, startPipeline } from "@hookwell/local";
