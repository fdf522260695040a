# From the repository's root: docker build -f infra/Dockerfile -t certeq .
FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
COPY --from=build /tmp/certeq-*.tgz /tmp/
RUN npm install --global /tmp/certeq-*.tgz && rm /tmp/certeq-*.tgz
USER node
WORKDIR /home/node
ENTRYPOINT ["certeq"]
CMD ["worker"]
