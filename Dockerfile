FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package shardwright --bins

FROM debian:trixie-slim
COPY --from=build /source/target/release/shardwright /source/target/release/mg-uoxconv /app/
COPY LICENSE-APACHE LICENSE-MIT /app/
COPY crates/map/page/leaflet/LICENSE /app/LICENSE-LEAFLET
RUN install -d -o 1000 -g 1000 /shard
USER 1000:1000
ENV PATH="/app:$PATH"
WORKDIR /shard
ENTRYPOINT ["/app/shardwright"]
CMD ["--help"]
