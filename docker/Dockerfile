ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need build package'
COPY . .
RUN ./dev package

# The package names the libraries that it needs, so no list of them is kept here.
FROM ${BASE_IMAGE}
COPY --from=build /src/build/dicehall_*.deb /tmp/dicehall.deb
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/dicehall.deb ca-certificates \
 && rm -rf /tmp/dicehall.deb /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
 && useradd --uid 10001 --user-group --no-create-home dicehall \
 && install -d -o dicehall -g dicehall -m 700 /data \
 && install -d /games
USER 10001:10001
ENV DICEHALL_LISTEN=0.0.0.0:7070 DICEHALL_DATA=/data DICEHALL_GAMES=/games
VOLUME /data
EXPOSE 7070
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["dicehall-server", "health"]
ENTRYPOINT ["dicehall-server"]
