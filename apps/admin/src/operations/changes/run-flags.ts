import { ALL_TENANTS_FLAG, EVENT_FILTERS, flagsOf } from "@hookwell/operations";

/** The flags with which replay, retry and cancel choose one handler's runs. */
export const RUN_FLAGS = {
  "--handler <name>": "the handler",
  ...flagsOf(EVENT_FILTERS),
  "--state <state>": "whose run of this handler is pending, done or dead",
  ...ALL_TENANTS_FLAG,
};
