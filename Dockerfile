FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm pack
# From the tarball, since `npm ci --omit=dev` keeps the tools that are optional peers of our libraries.
WORKDIR /opt/verievol
RUN echo '{}' > package.json && npm install /source/verievol-*.tgz --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
COPY --from=build /opt/verievol/node_modules /opt/verievol/node_modules
ENV PATH=/opt/verievol/node_modules/.bin:$PATH VERIEVOL_HOME=/data PORT=3000
RUN install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=3m --timeout=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["verievol"]
CMD ["serve", "--host", "0.0.0.0"]
