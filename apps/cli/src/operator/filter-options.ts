import { Option } from "commander";
import { ALL_TENANTS_FLAG, EVENT_FILTERS, flagsOf } from "./definitions.ts";

/** The filters of events, for a command that is no operation. */
export const filterOptions = () =>
  Object.entries({ ...flagsOf(EVENT_FILTERS), ...ALL_TENANTS_FLAG }).map(([flag, help]) => new Option(flag, help));
