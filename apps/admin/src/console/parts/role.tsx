import { createContext, Fragment, type PropsWithChildren, useContext } from "hono/jsx";

export const IsOperator = createContext(false);

/** Leaves out a button or link that a viewer could not use. This is only for tidiness: the operation does the refusing. */
export const ForOperators = ({ children }: PropsWithChildren) =>
  useContext(IsOperator) ? Fragment({ children }) : null;
