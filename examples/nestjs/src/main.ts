import { Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { DatabaseService } from "./database.service.js";
import { VerificationsService } from "./verifications.service.js";
import { WebhooksService } from "./webhooks.service.js";

@Module({ providers: [DatabaseService, VerificationsService, WebhooksService] })
class AppModule {}

const app = await NestFactory.create(AppModule);
// Nest adds its body parsers in `listen`, so this comes before them.
app.use(app.get(WebhooksService).hookwell.node);
app.enableShutdownHooks();
await app.listen(process.env.PORT ?? 3000, process.env.HOST ?? "127.0.0.1");
