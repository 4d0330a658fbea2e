# Hookwell itself, with no config: docs/deployment.md shows how to add yours.
FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
# Installing also builds dist/.
RUN node scripts/install.mjs

FROM node:24-bookworm-slim AS dependencies
WORKDIR /src
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
# Without optional dependencies, of which embedded Postgres is one.
RUN npm exec --yes -- "$(node -p "require('./package.json').packageManager")" install \
    --frozen-lockfile --prod --no-optional --ignore-scripts --filter hookwell

FROM node:24-bookworm-slim
ENV NODE_ENV=production
COPY --from=dependencies /src/node_modules /opt/hookwell/node_modules
COPY --from=build /src/package.json /src/LICENSE /opt/hookwell/
COPY --from=build /src/dist /opt/hookwell/dist
# Node looks in /node_modules last, so a project in /app finds these two without installing them.
RUN mkdir /node_modules \
    && ln -s /opt/hookwell /opt/hookwell/node_modules/drizzle-orm /node_modules/ \
    && ln -s /opt/hookwell/dist/lib/cli.js /usr/local/bin/hookwell
WORKDIR /app
# The image's `node` user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000 3001 9090
ENTRYPOINT ["hookwell"]
CMD ["--help"]
