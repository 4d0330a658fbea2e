import type { Source } from "@hookwell/core";
import { Hono } from "hono";
import { requires } from "../access/requires.ts";
import type { AdminEnv } from "../env.ts";
import { auditPage, changePage, finishChange } from "./pages/audit.tsx";
import { catchUpPage, startCatchUp } from "./pages/catch-up.tsx";
import { deadRunsPage } from "./pages/dead-runs.tsx";
import { doctorPage } from "./pages/doctor.tsx";
import { entitiesPage, entityPage } from "./pages/entity.tsx";
import { erasePage, previewErasure, startErasure } from "./pages/erase.tsx";
import { downloadBody, eventPage, replayRun } from "./pages/event.tsx";
import { eventsPage } from "./pages/events.tsx";
import { handlersPage, retirePage, setPaused, startRetiring } from "./pages/handlers.tsx";
import { overviewPage } from "./pages/overview.tsx";
import { reindexPage, startReindex } from "./pages/reindex.tsx";
import { rejectionPage, rejectionsPage, retryPage, startRetry } from "./pages/rejections.tsx";
import { repairPage, startRepair } from "./pages/repair.tsx";
import { searchPage } from "./pages/search.tsx";
import { previewSeed, seedPage, startSeed } from "./pages/seed.tsx";
import { tenantPage } from "./pages/tenant.tsx";
import { refreshNow } from "./parts/refresh.tsx";

/** The first name of each path is also listed in path-prefix.ts. */
export function createConsole(configured: readonly Source[]): Hono<AdminEnv> {
  const sources = configured.map((source) => source.name);
  const catchUpSources = configured.filter((source) => source.options.catchUp).map((source) => source.name);
  return new Hono<AdminEnv>()
    .get("/", (c) => overviewPage(c, c.var.operations))
    .get("/search", (c) => searchPage(c, c.var.operations))
    .get("/events", (c) => eventsPage(c, c.var.operations, sources))
    .get("/events/:id", (c) => eventPage(c, c.var.operations, c.req.param("id")))
    .get("/events/:id/body", (c) => downloadBody(c, c.var.operations, c.req.param("id")))
    .post("/events/:id/replay", (c) => replayRun(c, c.var.operations, c.req.param("id")))
    .get("/entities", (c) => entitiesPage(c, c.var.operations))
    .get("/entities/timeline", (c) => entityPage(c, c.var.operations))
    .post("/entities/refresh", (c) => refreshNow(c, c.var.operations))
    .get("/tenants", (c) => tenantPage(c, c.var.operations))
    .get("/handlers", (c) => handlersPage(c, c.var.operations))
    .get("/handlers/dead", (c) => deadRunsPage(c, c.var.operations))
    .post("/handlers/pause", (c) => setPaused(c, c.var.operations, "pause"))
    .post("/handlers/resume", (c) => setPaused(c, c.var.operations, "resume"))
    .get("/handlers/retire", (c) => retirePage(c, c.var.operations))
    .post("/handlers/retire", (c) => startRetiring(c, c.var.operations))
    .get("/handlers/replay", requires("operator"), (c) => repairPage(c, c.var.operations, sources, "replay"))
    .post("/handlers/replay", (c) => startRepair(c, c.var.operations, sources, "replay"))
    .get("/handlers/cancel", requires("operator"), (c) => repairPage(c, c.var.operations, sources, "cancel"))
    .post("/handlers/cancel", (c) => startRepair(c, c.var.operations, sources, "cancel"))
    .get("/seed", requires("operator"), (c) => seedPage(c, c.var.operations, sources))
    .post("/seed", requires("operator"), (c) => previewSeed(c, c.var.operations, sources))
    .post("/seed/start", (c) => startSeed(c, c.var.operations, sources))
    .get("/catch-up", requires("operator"), (c) => catchUpPage(c, c.var.operations, catchUpSources))
    .post("/catch-up", (c) => startCatchUp(c, c.var.operations, catchUpSources))
    .get("/reindex", requires("operator"), (c) => reindexPage(c, c.var.operations, sources))
    .post("/reindex", (c) => startReindex(c, c.var.operations, sources))
    .get("/rejections", (c) => rejectionsPage(c, c.var.operations, sources))
    .get("/rejections/retry", requires("operator"), (c) => retryPage(c, c.var.operations, sources))
    .post("/rejections/retry", (c) => startRetry(c, c.var.operations, sources))
    .get("/rejections/:id", (c) => rejectionPage(c, c.var.operations, c.req.param("id")))
    .get("/erase", requires("operator"), (c) => erasePage(c, c.var.operations))
    .post("/erase", (c) => previewErasure(c, c.var.operations))
    .post("/erase/start", (c) => startErasure(c, c.var.operations))
    .get("/doctor", (c) => doctorPage(c, c.var.operations))
    .get("/audit", (c) => auditPage(c, c.var.operations))
    .post("/audit/:id/finish", (c) => finishChange(c, c.var.operations, c.req.param("id")))
    .get("/audit/:id", (c) => changePage(c, c.var.operations, c.req.param("id")));
}
