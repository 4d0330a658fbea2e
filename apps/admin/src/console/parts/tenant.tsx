import { createContext } from "hono/jsx";
import { link } from "./links.ts";
import { Text } from "./text.tsx";

/** Whether any source has tenants. Without one, the console does not mention them. */
export const HasTenants = createContext(false);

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
