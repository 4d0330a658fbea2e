import type { Source } from "@hookwell/core";
import { createContext } from "hono/jsx";
import { link } from "./links.ts";
import { Text } from "./text.tsx";

/** The sources of the config. */
export const Sources = createContext<readonly Source[]>([]);

/** If no source has tenants, the console does not mention them. */
export const hasTenants = (sources: readonly Source[]) => sources.some(({ options }) => options.tenants);

export const TenantLink = ({ of }: { of: string }) => (
  <a href={link("tenants", { id: of })}>
    <Text of={of} max={40} mono />
  </a>
);

/** A table cell with a source, and below it the tenant if there is one. */
export const SourceCell = ({ source, tenant }: { source: string; tenant: string | null }) => (
  <>
    {source}
    {tenant && (
      <div>
        <TenantLink of={tenant} />
      </div>
    )}
  </>
);
