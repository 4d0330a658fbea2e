/**
 * How this process reaches one database. Every pool, of either driver, gets its sockets here. So all pools move to the
 * same host after a switchover, and a network failure that one pool detects is handled for all of them.
 */

import type { Socket } from "node:net";
import { memoize } from "@hookwell/core";
import { dial } from "./dial.ts";
import { enforceLoginMethods } from "./login-methods.ts";
import { withStoredPassword } from "./password-file.ts";
import { findRoute, HOST_TIMEOUT_SECONDS, type Route, secondsPerHost, withTrialConnection } from "./route.ts";
import { sessionSettings } from "./session-settings.ts";
import { type Address, type DatabaseUrl, parseDatabaseUrl } from "./url.ts";
import { setLocally } from "./url-settings.ts";
import { Watchdog } from "./watchdog.ts";

/** Only a write that needs new space reveals a full disk, so one such failure counts for this long. */
const DISK_FULL_REMEMBERED_MS = 5000;

export class Link {
  readonly url: DatabaseUrl;
  /** What a handler's transaction must start with. It serves every connection so far, whichever its route. */
  readonly handlerSetUp = new Set<string>();
  /** Whether every login so far has brought its settings to Postgres. */
  passesSettings = true;
  #address: Address;
  #route: Promise<Route> | undefined;
  #isSearching = false;
  #diskFullAt = Number.NEGATIVE_INFINITY;

  readonly #watchdog = new Watchdog({
    onRouteInDoubt: () => this.#forgetRoute(),
    onDiskFull: () => {
      this.#diskFullAt = performance.now();
    },
    ask: async (work) => {
      const route = await this.#findRoute();
      return route.pooled ? undefined : withTrialConnection(this.url, route, work);
    },
  });

  constructor(url: DatabaseUrl) {
    this.#address = url.addresses[0];
    this.url = withStoredPassword(url, () => this.#address);
  }

  /** The longest that a driver should wait for `open` and its login together. */
  get connectSeconds(): number {
    return this.url.connectTimeoutSeconds + (this.url.addresses.length > 1 ? HOST_TIMEOUT_SECONDS : 0);
  }

  get diskWasJustFull(): boolean {
    return performance.now() - this.#diskFullAt < DISK_FULL_REMEMBERED_MS;
  }

  /** A socket on which to log in, and the settings to send with the login. */
  async open({
    runsUserSql = false,
    directSettings = {},
    isCapped = false,
  } = {}): Promise<{ socket: Socket; settings: Record<string, string> }> {
    const route = await this.#findRoute();
    const seconds = secondsPerHost(this.url);
    const socket = await dial(route.address, route.encryption, this.url.tls, seconds).catch((error) => {
      this.#forgetRoute();
      throw error;
    });
    this.#address = route.address;
    this.passesSettings &&= route.passesSettings;
    for (const [name, value] of Object.entries(route.settingsToRepeat)) this.handlerSetUp.add(setLocally(name, value));
    if (this.url.requireAuth) enforceLoginMethods(socket, this.url.requireAuth);
    this.#watchdog.watch(socket, route.pooled || isCapped);
    return {
      socket,
      settings: { ...sessionSettings(this.url, route, runsUserSql), ...(!route.pooled && directSettings) },
    };
  }

  #findRoute(): Promise<Route> {
    if (this.#route) return this.#route;
    this.#isSearching = true;
    this.#route = findRoute(this.url).finally(() => {
      this.#isSearching = false;
    });
    this.#route.catch(() => this.#forgetRoute());
    return this.#route;
  }

  #forgetRoute(): void {
    if (!this.#isSearching) this.#route = undefined;
  }
}

/** Throws a SetupError for a URL that can never work. It does not connect. */
export const linkTo = memoize((url: string) => new Link(parseDatabaseUrl(url)));
