import { SetupError } from "@hookwell/core";

/** Starting, finding and stopping local servers relies on Unix's processes and signals. */
export function refuseWindows(): void {
  if (process.platform !== "win32") return;
  throw new SetupError("`hookwell dev` and the test kit's servers do not run on Windows itself. Run them in WSL.");
}
