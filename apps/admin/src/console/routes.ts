import { Hono } from "hono";
import type { AdminEnv } from "../env.ts";
import type { Operations } from "../operations/index.ts";
import { auditPage, changePage } from "./pages/audit.tsx";
import { doctorPage } from "./pages/doctor.tsx";
import { entitiesPage, entityPage } from "./pages/entity.tsx";
import { erasePage, previewErasure, startErasure } from "./pages/erase.tsx";
import { downloadBody, eventPage, replayRun } from "./pages/event.tsx";
import { eventsPage } from "./pages/events.tsx";
import { handlersPage, retirePage, setPaused, startRetiring } from "./pages/handlers.tsx";
import { overviewPage } from "./pages/overview.tsx";
import { rejectionPage, rejectionsPage, retryPage, startRetry } from "./pages/rejections.tsx";
import { repairPage, startRepair } from "./pages/repair.tsx";
import { searchPage } from "./pages/search.tsx";
import { previewSeed, seedPage, startSeed } from "./pages/seed.tsx";

/** The first name of each path is also listed in path-prefix.ts. */
export function createConsole(operations: Operations, sources: readonly string[]): Hono<AdminEnv> {
  return new Hono<AdminEnv>()
    .get("/", (c) => overviewPage(c, operations))
    .get("/search", (c) => searchPage(c, operations))
    .get("/events", (c) => eventsPage(c, operations, sources))
    .get("/events/:id", (c) => eventPage(c, operations, c.req.param("id")))
    .get("/events/:id/body", (c) => downloadBody(c, operations, c.req.param("id")))
    .post("/events/:id/replay", (c) => replayRun(c, operations, c.req.param("id")))
    .get("/entities", (c) => entitiesPage(c, operations))
    .get("/entities/timeline", (c) => entityPage(c, operations))
    .get("/handlers", (c) => handlersPage(c, operations))
    .post("/handlers/pause", (c) => setPaused(c, operations, "pause"))
    .post("/handlers/resume", (c) => setPaused(c, operations, "resume"))
    .get("/handlers/retire", (c) => retirePage(c, operations))
    .post("/handlers/retire", (c) => startRetiring(c, operations))
    .get("/handlers/replay", (c) => repairPage(c, operations, sources, "replay"))
    .post("/handlers/replay", (c) => startRepair(c, operations, "replay"))
    .get("/handlers/cancel", (c) => repairPage(c, operations, sources, "cancel"))
    .post("/handlers/cancel", (c) => startRepair(c, operations, "cancel"))
    .get("/seed", (c) => seedPage(c, sources))
    .post("/seed", (c) => previewSeed(c, operations, sources))
    .post("/seed/start", (c) => startSeed(c, operations))
    .get("/rejections", (c) => rejectionsPage(c, operations, sources))
    .get("/rejections/retry", (c) => retryPage(c, operations, sources))
    .post("/rejections/retry", (c) => startRetry(c, operations))
    .get("/rejections/:id", (c) => rejectionPage(c, operations, c.req.param("id")))
    .get("/erase", (c) => erasePage(c))
    .post("/erase", (c) => previewErasure(c, operations))
    .post("/erase/start", (c) => startErasure(c, operations))
    .get("/doctor", (c) => doctorPage(c, operations))
    .get("/audit", (c) => auditPage(c, operations))
    .get("/audit/:id", (c) => changePage(c, operations, c.req.param("id")));
}
