import { bodyLimit } from "hono/body-limit";
import { refuse } from "../console/parts/problem.tsx";

export const limitBody = (maxSize: number) =>
  bodyLimit({
    maxSize,
    onError(c) {
      // The rest of the body stays unread, so the connection cannot serve another request.
      c.header("connection", "close");
      return refuse(c, { status: 413, code: "body_too_large", detail: `A form may hold ${maxSize} bytes.` });
    },
  });
