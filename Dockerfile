FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw -B -q -Dquick -Dmaven.test.skip -pl cli -am package

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --user-group --home-dir /var/lib/ferry --create-home ferry
COPY --from=build /source/cli/target/ferry /opt/ferry

# On any address but loopback, serve refuses to start until FERRY_TOKEN is set.
ENV PATH=/opt/ferry/bin:$PATH \
    FERRY_DATA_DIR=/var/lib/ferry \
    FERRY_LOG_STDERR=true \
    FERRY_HOST=0.0.0.0 \
    FERRY_PORT=8080
USER 10001:10001
WORKDIR /var/lib/ferry
VOLUME /var/lib/ferry
EXPOSE 8080

# In bash alone, so that the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$FERRY_PORT && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]

ENTRYPOINT ["ferry"]
CMD ["serve"]
