import type { Parts } from "../parts.ts";
import type { Finding } from "../schemas/overview.ts";
import { checkSecrets, checkWork } from "./pipeline.ts";
import { checkPostgres, checkQueue } from "./servers.ts";

/** Checks whichever parts it is given, so that the command line can still help where admin does not answer. */
export async function diagnose({ sql, queues, config, directory = "." }: Partial<Parts>): Promise<Finding[]> {
  const [postgres, queue] = await Promise.all([sql && checkPostgres(sql), queues && checkQueue(queues)]);
  return [
    ...(postgres?.findings ?? []),
    ...(queue ? [queue] : []),
    ...(config?.sources ?? []).flatMap((source) => checkSecrets(source, directory)),
    ...(sql && postgres?.usable ? await checkWork(sql) : []),
  ];
}
