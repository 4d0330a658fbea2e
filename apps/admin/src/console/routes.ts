import { Hono } from "hono";
import { requires } from "../access/requires.ts";
import type { AdminEnv } from "../env.ts";
import { auditPage, finishChange, recordPage } from "./pages/audit.tsx";
import { backfillPage } from "./pages/backfill.tsx";
import { catchUpPage } from "./pages/catch-up.tsx";
import { deadRunsPage } from "./pages/dead-runs.tsx";
import { doctorPage } from "./pages/doctor.tsx";
import { entitiesPage } from "./pages/entities.tsx";
import { entityPage } from "./pages/entity.tsx";
import { erasePage, previewErasure, startErasure } from "./pages/erase.tsx";
import { downloadBody, eventPage, replayRun } from "./pages/event.tsx";
import { eventsPage } from "./pages/events.tsx";
import { handlerPage } from "./pages/handler.tsx";
import { handlersPage, retirePage, setPaused } from "./pages/handlers.tsx";
import { overviewPage } from "./pages/overview.tsx";
import { reindexPage } from "./pages/reindex.tsx";
import { rejectionPage, rejectionsPage, retryPage } from "./pages/rejections.tsx";
import { cancelPage, replayPage, retryRunsPage } from "./pages/repair.tsx";
import { searchPage } from "./pages/search.tsx";
import { previewSeed, seedPage, startSeed } from "./pages/seed.tsx";
import { tenantPage } from "./pages/tenant.tsx";
import { refreshNow } from "./parts/refresh.tsx";

export function createConsole(): Hono<AdminEnv> {
  return new Hono<AdminEnv>()
    .get("/", overviewPage)
    .get("/search", searchPage)
    .get("/events", eventsPage)
    .get("/events/:id", (c) => eventPage(c, c.req.param("id")))
    .get("/events/:id/body", (c) => downloadBody(c, c.req.param("id")))
    .post("/events/:id/replay", (c) => replayRun(c, c.req.param("id")))
    .get("/entities", entitiesPage)
    .get("/entities/timeline", entityPage)
    .post("/entities/refresh", refreshNow)
    .get("/tenants", tenantPage)
    .get("/handler", handlerPage)
    .get("/handlers", (c) => handlersPage(c))
    .get("/handlers/dead", deadRunsPage)
    .post("/handlers/pause", (c) => setPaused(c, "pause"))
    .post("/handlers/resume", (c) => setPaused(c, "resume"))
    .route("/handlers/retire", retirePage)
    .route("/handlers/replay", replayPage)
    .route("/handlers/retry", retryRunsPage)
    .route("/handlers/cancel", cancelPage)
    .get("/seed", requires("operator"), seedPage)
    .post("/seed", requires("operator"), previewSeed)
    .post("/seed/start", startSeed)
    .route("/catch-up", catchUpPage)
    .route("/backfill", backfillPage)
    .route("/reindex", reindexPage)
    .get("/rejections", rejectionsPage)
    .route("/rejections/retry", retryPage)
    .get("/rejections/:id", (c) => rejectionPage(c, c.req.param("id")))
    .get("/erase", requires("operator"), erasePage)
    .post("/erase", previewErasure)
    .post("/erase/start", startErasure)
    .get("/doctor", doctorPage)
    .get("/audit", auditPage)
    .post("/audit/:id/finish", (c) => finishChange(c, c.req.param("id")))
    .get("/audit/:id", (c) => recordPage(c, c.req.param("id")));
}
