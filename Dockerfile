FROM node:22-bookworm-slim AS node

FROM python:3.13-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
# For mypyc, which compiles the engine.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY requirements/ requirements/
RUN pip install --require-hashes -r requirements/build.txt \
    && python -m venv /opt/rainbow-race \
    && /opt/rainbow-race/bin/pip install --require-hashes -r requirements/run.txt
COPY . .
RUN python -m hatchling build --target wheel \
    && /opt/rainbow-race/bin/pip install --no-deps dist/*.whl

FROM python:3.13-slim-bookworm
# The embedded store. Without one on PATH, every new container would download it as it starts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home rainbow && install -d -o rainbow -g rainbow -m 700 /data
COPY --from=build /opt/rainbow-race /opt/rainbow-race
# /data is used only when there is no RAINBOW_REDIS_URL.
ENV PATH=/opt/rainbow-race/bin:$PATH \
    RAINBOW_HOST=0.0.0.0 \
    RAINBOW_PORT=8765 \
    RAINBOW_DATA_DIR=/data
VOLUME /data
USER 10001
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['RAINBOW_PORT']), timeout=4); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["rainbow-race"]
CMD ["serve"]
