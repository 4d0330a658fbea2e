import type { z } from "zod";
import type { Command } from "../command.ts";
import type { Operation } from "../operation.ts";
import { parseInput } from "../operation-error.ts";
import {
  type Change,
  change,
  confirmation,
  type Preview,
  preview,
  type SavedPreview,
  savedPreview,
} from "../schemas/changes.ts";
import type { ChangeKind } from "./change-kind.ts";

interface Definition<Input extends z.ZodObject, Terms, Position> extends ChangeKind<z.output<Input>, Terms, Position> {
  /** Below `/api/v1`. A POST there makes the change, and one to `<path>/preview` only counts. */
  path: `/${string}`;
  /** For the OpenAPI document. */
  summary: string;
  input: Input;
  /** The limit of a request. 1 by default. */
  maxMebibytes?: number;
  command?: Command<Change>;
}

export interface DefinedChange<Request> extends ChangeKind {
  command?: Command<Change>;
  /** All three are for operators only. */
  steps: {
    /** Counts, and changes nothing. The preview can be confirmed for an hour. */
    preview: Operation<Request, Preview>;
    /**
     * Applies what the given preview counted, once, or else counts and applies the request. It waits up to a second. A
     * change that takes longer goes on, and `getChange` shows its progress.
     */
    start: Operation<(Request & { preview?: string }) | { preview: string }, Change>;
    /** Reads an earlier preview by its id. */
    saved: Operation<string, SavedPreview>;
  };
}

export type AnyChange = DefinedChange<never>;

/** Like `defineOperation`, for a change that is previewed, confirmed, made in batches and recorded in the audit. */
export function defineChange<Input extends z.ZodObject, Terms, Position extends object = never>(
  definition: Definition<Input, Terms, Position>,
): DefinedChange<z.input<Input>> {
  const { path, summary, input, maxMebibytes, isImmediate } = definition;
  const kind: ChangeKind = {
    ...(definition as unknown as ChangeKind),
    count: (parts, request, draft) => definition.count(parts, parseInput(input, request), draft),
  };
  const shared = { role: "operator", summary, input, maxMebibytes } as const;
  return {
    ...kind,
    steps: {
      preview: {
        ...shared,
        route: isImmediate ? undefined : `POST ${path}/preview`,
        summary: `${summary}: count only`,
        output: preview,
        call: ({ changes }, request) => changes.preview(kind, request),
      },
      start: {
        ...shared,
        route: `POST ${path}`,
        input: isImmediate ? input : input.extend(confirmation.shape),
        output: change,
        call: ({ changes, actor }, request) => changes.start(actor, kind, request),
      },
      saved: { ...shared, output: savedPreview, call: ({ changes }, id) => changes.saved(kind, id) },
    },
  };
}
