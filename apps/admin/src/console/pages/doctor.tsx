import type { AdminContext } from "../../env.ts";
import type { Operations } from "../../operations/index.ts";
import { Badge, counted } from "../parts/format.tsx";
import { Heading } from "../parts/layout.tsx";
import { page } from "../parts/page.tsx";
import { Sentence } from "../parts/text.tsx";

const WORST_FIRST = ["problem", "warning", "ok"];

export async function doctorPage(c: AdminContext, operations: Operations) {
  const findings = await operations.doctor();
  const groups = WORST_FIRST.map((level) => findings.filter((finding) => finding.level === level));
  const [problems = 0, warnings = 0] = groups.map(({ length }) => length);
  const verdict =
    problems + warnings === 0 ? "All is well." : `${counted(problems, "problem")}, ${counted(warnings, "warning")}.`;
  return page(
    c,
    { title: "Doctor", section: "doctor" },
    <>
      <Heading title="Doctor" below={verdict}>
        <a class="button" href="doctor">
          Check again
        </a>
      </Heading>
      <ul class="panel rows findings">
        {groups.flat().map(({ check, level, detail, remedy }) => (
          <li>
            <div>
              <Badge of={level} />
            </div>
            <h2>{check}</h2>
            <div>
              <p class={remedy ? undefined : "muted"}>
                <Sentence of={detail} />
              </p>
              {remedy && (
                <p class="remedy">
                  <Sentence of={remedy} />
                </p>
              )}
            </div>
          </li>
        ))}
      </ul>
    </>,
  );
}
