import { type Operation, readRoute } from "@hookwell/operations";
import { DEFINITIONS } from "../operations/list.ts";

export interface Route extends Operation, ReturnType<typeof readRoute> {
  operationId: string;
}

const toRoute = (operationId: string, operation: Operation): Route[] =>
  operation.route ? [{ ...operation, ...readRoute(operation), operationId }] : [];

export const hasParameter = ({ path }: Route) => path.includes("{");

/** A path with a parameter comes last, or `/events/{id}` would take `/events/export`. */
export const listRoutes = (): Route[] =>
  Object.entries(DEFINITIONS)
    .flatMap(([name, one]) =>
      "steps" in one
        ? [...toRoute(`${name}Preview`, one.steps.preview), ...toRoute(name, one.steps.start)]
        : toRoute(name, one),
    )
    .sort((left, right) => Number(hasParameter(left)) - Number(hasParameter(right)));
