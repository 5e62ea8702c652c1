ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need build'
COPY . .
RUN ./dev build && strip build/bin/dicehall-server build/bin/dicehall

FROM ${BASE_IMAGE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libboost-url1.81.0 libfmt9 libncursesw6 libspdlog1.10 libsqlite3-0 libssl3 libutf8proc2 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --no-create-home dicehall \
 && install -d -o dicehall -g dicehall -m 700 /data
COPY --from=build /src/build/bin/dicehall-server /src/build/bin/dicehall /usr/local/bin/
USER 10001:10001
ENV DICEHALL_LISTEN=0.0.0.0:7070 DICEHALL_DATA=/data
VOLUME /data
EXPOSE 7070
ENTRYPOINT ["dicehall-server"]
