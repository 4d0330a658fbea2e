import { type Config, check, is, pathOf, SetupError } from "@hookwell/core";

export interface HookwellOptions {
  /**
   * Deliveries go to `<ingestPath>/<source>`. `/webhooks` by default. At cloudfunctions.net, the function's name is removed
   * from the path, so a function named `webhooks` needs `/`.
   */
  ingestPath?: string;
  /**
   * Where the console, the operator API and Bull Board are served. Without it, they are not served. If a proxy or platform
   * removes a prefix from the path, it must be in the request's `X-Forwarded-Prefix`.
   */
  adminPath?: string;
  /**
   * `HOOKWELL_DATABASE_URL` or `DATABASE_URL` by default. With neither, and unless `NODE_ENV` is `production`, the app shares
   * the database, queue and admin token of the `hookwell dev` that runs in its working directory.
   */
  databaseUrl?: string;
  /** `HOOKWELL_REDIS_URL` or `REDIS_URL` by default. */
  redisUrl?: string;
  /** Where BullMQ keeps its jobs. `HOOKWELL_QUEUE` by default, or else Redis if it has a URL, or else "none". */
  queue?: "redis" | "postgres" | "none";
  /** `HOOKWELL_ADMIN_TOKEN` by default. */
  adminToken?: string;
}

/** Neither path ends in a slash, so the root is an empty string. */
export type CheckedOptions = HookwellOptions & { ingestPath: string };

const pathShape = is.string
  .regex(
    /^(?=\/)(?:\/(?!\.+(?:\/|$))[\w.~-]+)*\/?$/,
    'must be a path such as "/hookwell", with no host, query or wildcard',
  )
  .transform((path) => path.replace(/\/$/, ""));

const optionsShape = is.object({
  ingestPath: pathShape.default("/webhooks"),
  adminPath: pathShape.optional(),
  databaseUrl: is.string.optional(),
  redisUrl: is.string.optional(),
  queue: is.oneOf(["redis", "postgres", "none"]).optional(),
  adminToken: is.string.optional(),
});

/** `owner` is the name of the function or command that the user called, for the error message. */
export function checkOptions(given: HookwellOptions, { sources }: Config, owner: string): CheckedOptions {
  const options = check(optionsShape, given, owner);
  const { ingestPath, adminPath } = options;
  const isTaken = sources.some((source) => `${adminPath}/`.startsWith(`${ingestPath}/${pathOf(source)}/`));
  if (adminPath === ingestPath || isTaken) {
    throw new SetupError(`${owner}: deliveries arrive at "${adminPath || "/"}", so adminPath must be another path.`);
  }
  return options;
}

const drainShape = is.object({
  // Longer than a handler's default timeout, and within both a schedule and a time limit of one minute.
  maxMs: is.number
    .min(0)
    .max(2 ** 31 - 60_000)
    .default(50_000),
  only: is.array(is.string).optional(),
});

export const checkDrainOptions = (given: unknown) => check(drainShape, given ?? {}, "drain");
