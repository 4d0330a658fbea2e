import type { AdminContext } from "../../env.ts";
import { Findings, verdictOf } from "../parts/findings.tsx";
import { Time } from "../parts/format.tsx";
import { Heading } from "../parts/layout.tsx";
import { page } from "../parts/page.tsx";

export async function doctorPage(c: AdminContext) {
  const findings = await c.var.operations.doctor({});
  return page(
    c,
    { title: "Doctor", section: "doctor" },
    <>
      <Heading
        title="Doctor"
        below={
          <>
            {verdictOf(findings)} Checked at <Time of={new Date().toISOString()} /> UTC.
          </>
        }
      >
        <a class="button" href="doctor">
          Check again
        </a>
      </Heading>
      <Findings of={findings} />
    </>,
  );
}
