/** A mistake in config or environment. Its message is written for the operator and holds no secret or payload. */
export class SetupError extends Error {
  override name = "SetupError";
}

// By name, because a config file may have loaded its own copy of this package.
export function isSetupError(error: unknown): error is SetupError {
  return error instanceof Error && error.name === "SetupError";
}
