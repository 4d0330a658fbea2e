import { sleep } from "../../tests/harness/rig/index.ts";

/** Makes a change through admin's API, and waits until it is done. */
export async function makeChange(adminUrl: string, token: string, path: string, request: object): Promise<void> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  async function ask(route: string, init?: RequestInit) {
    const response = await fetch(`${adminUrl}/api/v1${route}`, { headers, ...init });
    if (!response.ok) throw new Error(`${route} answered ${response.status}.`);
    return (await response.json()) as { id: string; state: string; notes: string[] };
  }
  let change = await ask(path, { method: "POST", body: JSON.stringify(request) });
  while (change.state === "running") change = await sleep(250).then(() => ask(`/changes/${change.id}`));
  if (change.state !== "done") throw new Error(`The change at ${path} was interrupted: ${change.notes}`);
}
