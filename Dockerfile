FROM node:20-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts && CLOUD_SURVEY_SKIP_BUILD=1 npm rebuild better-sqlite3 esbuild
COPY . .
RUN npm run -s build && npm prune --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
# Only a rebuild needs COLMAP, which is large. Build with --build-arg COLMAP=1 to have it.
ARG COLMAP=
RUN if [ -n "$COLMAP" ]; then \
      apt-get update && apt-get install -y --no-install-recommends colmap && rm -rf /var/lib/apt/lists/*; \
    fi
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/node/cli.js && ln -s /app/dist/node/cli.js /usr/local/bin/cloud-survey && install -d -o node -m 700 /data
ENV HOST=0.0.0.0 DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 8080
CMD ["cloud-survey", "serve"]
