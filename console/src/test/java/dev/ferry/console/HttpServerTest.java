package dev.ferry.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.stage.Stage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpServerTest {
  private static final Map<String, Stage> STAGES = new ConcurrentSkipListMap<>();
  private static final Routes HELLO =
      server ->
          server
              .routes
              .get("/hello", http -> http.result("hi"))
              .post("/hello", http -> http.result("hi"));

  private static HttpServer open;
  private static HttpServer locked;

  private record FixedStage(boolean isReady, Optional<String> problem) implements Stage {
    @Override
    public void close() {}
  }

  @BeforeAll
  static void start() {
    open = start(0, null);
    locked = start(0, "s3cret");
  }

  private static HttpServer start(int port, String token) {
    return HttpServer.start(
        new HttpServer.Settings("127.0.0.1", port, token), () -> STAGES, List.of(HELLO));
  }

  @AfterAll
  static void stop() {
    open.close();
    locked.close();
  }

  @BeforeEach
  void oneHealthyStage() {
    STAGES.clear();
    STAGES.put("intake", new FixedStage(true, Optional.empty()));
  }

  @Test
  void isHealthyOnlyWhileEveryStageTakesWork() throws IOException {
    assertThat(send(open, "GET /health"))
        .startsWith("HTTP/1.1 200")
        .endsWith("{\"status\":\"up\",\"stages\":{\"intake\":{\"status\":\"up\"}}}");

    STAGES.put("validator", new FixedStage(false, Optional.empty()));
    assertThat(send(open, "GET /health"))
        .startsWith("HTTP/1.1 503")
        .contains("{\"status\":\"starting\",");

    STAGES.put("writer", new FixedStage(true, Optional.of("orders is parked")));
    assertThat(send(open, "GET /health"))
        .startsWith("HTTP/1.1 503")
        .contains("\"writer\":{\"status\":\"down\",\"problem\":\"orders is parked\"}");
  }

  @Test
  void explainsAProblemOnlyToThoseWithTheToken() throws IOException {
    STAGES.put("writer", new FixedStage(true, Optional.of("orders is parked")));

    assertThat(send(locked, "GET /health")).startsWith("HTTP/1.1 503").doesNotContain("orders");
    assertThat(send(locked, "GET /health", "Authorization: Bearer s3cret")).contains("orders");
  }

  @ParameterizedTest
  @CsvSource({
    "Bearer s3cret, 200",
    "bearer s3cret, 200",
    "Basic YW55b25lOnMzY3JldA==, 200",
    "Bearer s3cre, 401",
    "Bearer S3CRET, 401",
    "Bearer, 401",
    "s3cret, 401",
    "Basic czNjcmV0Og==, 401",
    "Basic !!!, 401"
  })
  void takesTheTokenAsBearerOrPassword(String authorization, int status) throws IOException {
    assertThat(send(locked, "GET /hello", "Authorization: " + authorization))
        .startsWith("HTTP/1.1 " + status);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET /hello", "POST /hello", "GET /absent", "GET /health/../hello"})
  void asksForTheTokenEverywhereElse(String line) throws IOException {
    assertThat(send(locked, line)).startsWith("HTTP/1.1 401").contains("WWW-Authenticate: Basic");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9000, 200",
    "127.0.0.1, 200",
    "[::1]:9000, 200",
    "ferry.example, 403",
    "127.0.0.1.example, 403",
    "localhost.example:9000, 403"
  })
  void answersToOtherNamesOnlyWithAToken(String host, int status) throws IOException {
    assertThat(send(open, "GET /hello", "Host: " + host)).startsWith("HTTP/1.1 " + status);
    assertThat(send(locked, "GET /hello", "Host: " + host, "Authorization: Bearer s3cret"))
        .startsWith("HTTP/1.1 200");
  }

  @ParameterizedTest
  @CsvSource({
    "POST, Origin: http://localhost, 200",
    "POST, Sec-Fetch-Site: same-origin|Origin: https://behind-a-proxy.example, 200",
    "GET, Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: document, 200",
    "POST, Origin: http://localhost:3000, 403",
    "POST, Origin: https://other.example, 403",
    "POST, Origin: null, 403",
    "POST, Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: document, 403",
    "GET, Sec-Fetch-Site: same-site|Sec-Fetch-Dest: script, 403",
    "GET, Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: iframe, 403"
  })
  void letsOtherSitesDoNothingButLink(String method, String headers, int status)
      throws IOException {
    for (HttpServer server : List.of(open, locked)) {
      assertThat(
              send(
                  server,
                  method + " /hello",
                  (headers + "|Authorization: Bearer s3cret").split("\\|")))
          .startsWith("HTTP/1.1 " + status)
          .contains("Content-Security-Policy: default-src 'self'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "ferry.example", ""})
  void needsATokenBeyondLoopback(String host) {
    assertThatThrownBy(() -> new HttpServer.Settings(host, 0, " "))
        .hasMessageContaining("needs a token");
    assertThat(new HttpServer.Settings(host, 0, "s3cret").toString()).doesNotContain("s3cret");
  }

  @Test
  void namesAPortThatIsInUse() {
    assertThatThrownBy(() -> start(open.port(), null))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll("127.0.0.1:" + open.port(), "--port");
  }

  /** Written by hand, because the JDK's client will not set Host. */
  private static String send(HttpServer server, String line, String... headers) throws IOException {
    List<String> lines = new ArrayList<>(List.of(line + " HTTP/1.1", "Connection: close"));
    lines.addAll(List.of(headers));
    if (lines.stream().noneMatch(header -> header.startsWith("Host:"))) {
      lines.add("Host: localhost");
    }
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
