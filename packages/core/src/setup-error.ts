/** The kind of mistake. `setup_failed` covers every mistake that has no code of its own. Releases may add codes. */
export type SetupErrorCode =
  | "setup_failed"
  | "config_missing"
  | "config_invalid"
  | "load_failed"
  | "secret_missing"
  | (string & Record<never, never>);

/**
 * A mistake in the config or the environment. The message is written for the operator, and holds no secret or payload.
 * The code is for programs, and does not change when the message is reworded.
 *
 * @example
 * expect(() => defineConfig({ sources: [] })).toThrow(SetupError);
 */
export class SetupError extends Error {
  override name = "SetupError";
  readonly code: SetupErrorCode;

  constructor(message: string, options: { code?: SetupErrorCode; cause?: unknown } = {}) {
    super(message, options);
    this.code = options.code ?? "setup_failed";
  }
}

export const invalidConfig = (message: string) => new SetupError(message, { code: "config_invalid" });

/** The code must identify the problem by itself, because logs show the code and not the message. */
export const codedError = (code: string, message: string): Error => Object.assign(new Error(message), { code });

// Checks the name instead of using `instanceof`, because a config file may have loaded its own copy of this package.
export function isSetupError(error: unknown): error is SetupError {
  return error instanceof Error && error.name === "SetupError";
}
