// libpq's `require_auth`. It is enforced on the socket, because pg has no such option.
import type { Socket } from "node:net";
import { codedError, SetupError } from "@hookwell/core";
import { followMessages } from "./messages.ts";
import type { Parameters } from "./parameters.ts";

/** The codes in the protocol's authentication messages. */
const [OK, SASL, SASL_FINAL] = [0, 10, 12];
const METHODS: Record<number, string> = { [OK]: "none", 3: "password", 5: "md5", [SASL]: "scram-sha-256" };
const UNSUPPORTED = ["gss", "sspi", "oauth"];

/** The methods that may be used, as a list with commas. Undefined if any may. */
export function readLoginMethods(parameters: Parameters): string | undefined {
  const listed = parameters.take("require_auth", "PGREQUIREAUTH")?.split(/\s*,\s*/);
  if (!listed) return undefined;
  const supported = Object.values(METHODS);
  const sign = listed[0]?.startsWith("!") ? "!" : "";
  const known = [...supported, ...UNSUPPORTED].map((method) => sign + method);
  const allowed = supported.filter((method) => listed.includes(sign + method) === !sign);
  if (allowed.length > 0 && listed.every((method) => known.includes(method))) return allowed.join();
  throw new SetupError(
    `${parameters.placeOf("require_auth")} must allow some of: ${supported.join(", ")}. Put ! before all or none.`,
  );
}

/** Destroys the socket before the driver can answer a request for another method. */
export function enforceLoginMethods(socket: Socket, allowed: string): void {
  let used = OK;
  const follow = followMessages("R", (_, body) => {
    const code = body.readInt32BE(0);
    // SCRAM counts only once the server has proved that it knows the password.
    const skipsProof = code === OK && used === SASL;
    const method = code === OK && used !== OK ? undefined : METHODS[code];
    if (skipsProof || (method && !allowed.split(",").includes(method))) {
      socket.destroy(codedError("AUTH_METHOD_REFUSED", "The server asked for a login method that is forbidden."));
    }
    if (code === OK) socket.off("data", follow);
    if (method || code === SASL_FINAL) used = code;
  });
  socket.prependListener("data", follow);
}
