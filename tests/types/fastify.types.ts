// Compiled by types.test.ts, and never run.
import Fastify from "fastify";
import Fastify4 from "fastify-4";
import type { Hookwell } from "hookwell/server";

declare const hookwell: Hookwell;

Fastify().register(hookwell.fastify).addHook("onClose", hookwell.stop);
Fastify({ http2: true }).register(hookwell.fastify, { prefix: "/api" });
Fastify4().register(hookwell.fastify, { prefix: "/api" }).addHook("onClose", hookwell.stop);
