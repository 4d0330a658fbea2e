// An operation is one thing that an operator can do. Its route in the API, its entry in the OpenAPI document, its role
// rule, its method for the console and its command all derive from its definition. Admin's operations/list.ts lists them.

import type { z } from "zod";
import type { Wording } from "./changes/change-kind.ts";
import type { Command } from "./command.ts";
import type { Context, Description, Download, Operation, Output, Upload } from "./operation.ts";
import { parseInput } from "./operation-error.ts";

type ResultOf<Of extends Output> = Of extends z.ZodType ? z.output<Of> : Download;

/** An operation that writes its own audit records also has their wording. */
interface Appearance<Result> extends Partial<Wording> {
  command?: Command<Result>;
}

export interface DefinedOperation<Input = never, Result = unknown>
  extends Operation<Input, Result>,
    Appearance<Result> {}

interface Definition<Input extends z.ZodObject, Of extends Output>
  extends Description<ResultOf<Of>>,
    Appearance<ResultOf<Of>> {
  input: Input;
  output: Of;
  /** Throws an OperationError for a problem that the operator can fix. */
  run(context: Context, input: z.output<Input>, upload: Upload): Promise<ResultOf<Of>>;
}

/**
 * @example
 * export const listHandlers = defineOperation({
 *   role: "viewer",
 *   route: "GET /handlers",
 *   summary: "List handlers",
 *   input: z.object({}),
 *   output: z.array(handlerSummary),
 *   command: { usage: "handlers list", description: "list handlers with their backlogs", print: describeHandlers },
 *   run: ({ sql }) => readHandlers(sql),
 * });
 */
export function defineOperation<Input extends z.ZodObject, Of extends Output>({
  run,
  ...description
}: Definition<Input, Of>): DefinedOperation<z.input<Input>, ResultOf<Of>> {
  return {
    ...description,
    call: async (context, input, upload) => run(context, parseInput(description.input, input), upload as Upload),
  };
}
