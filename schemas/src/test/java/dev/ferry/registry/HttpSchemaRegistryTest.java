package dev.ferry.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSchemaRegistryTest {
  private static final Schema STRING = Schema.create(Schema.Type.STRING);
  private static final Answer STRING_SCHEMA = new Answer(200, "{\"schema\": \"\\\"string\\\"\"}");
  private static final Answer STALLED = new Answer(200, "");

  private record Answer(int status, String body) {}

  private record Request(String line, Headers headers, String body) {}

  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void registersOnceUnderTheBasePath() {
    answers.add(new Answer(200, "{\"id\": 7}"));
    SchemaRegistry registry = registry(url("", "/apis/ccompat/v6/"), Map.of());

    assertThat(registry.register("a b/c-value", STRING)).isEqualTo(7);
    assertThat(registry.register("a b/c-value", STRING)).isEqualTo(7);

    assertThat(requests)
        .extracting(Request::line, Request::body)
        .containsExactly(
            tuple(
                "POST /apis/ccompat/v6/subjects/a%20b%2Fc-value/versions",
                "{\"schema\":\"\\\"string\\\"\"}"));
  }

  @Test
  void remembersASchemaButNotAMiss() {
    answers.addAll(List.of(new Answer(404, "{\"error_code\": 40403}"), STRING_SCHEMA));
    SchemaRegistry registry = registry();

    assertThat(registry.schema(3)).isEmpty();
    Schema found = registry.schema(3).orElseThrow();

    assertThat(found).isEqualTo(STRING);
    assertThat(registry.schema(3)).containsSame(found);
    assertThat(requests).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"schemaType\": \"JSON\", \"schema\": \"{}\"}",
        "{\"schema\": \"\\\"other.Type\\\"\"}"
      })
  void takesASchemaThatAvroCannotReadAsUnknown(String body) {
    answers.add(new Answer(200, body));

    assertThat(registry().schema(3)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 302, 404})
  void doesNotMistakeAWrongUrlForAnUnknownId(int status) {
    answers.add(new Answer(status, "<html>Welcome</html>"));

    assertThatThrownBy(() -> registry().schema(3))
        .isInstanceOf(RegistryException.class)
        .hasMessageContaining("is this the URL of a schema registry?");
  }

  @Test
  void retriesFailuresThatMayPass() {
    answers.addAll(List.of(new Answer(503, "busy"), new Answer(429, "slow down"), STRING_SCHEMA));

    assertThat(registry().schema(3)).contains(STRING);
  }

  @Test
  void givesUpAfterItsAttempts() {
    answers.addAll(Collections.nCopies(5, new Answer(500, "{\"message\": \"no leader\"}")));

    assertThatThrownBy(() -> registry().schema(3)).hasMessageEndingWith("(HTTP 500): no leader");
    assertThat(requests).hasSize(3);
  }

  @Test
  void passesOnARefusalAtOnce() {
    answers.add(new Answer(409, "{\"error_code\": 40901, \"message\": \"type changed\"}"));

    assertThatThrownBy(() -> registry().register("s", STRING))
        .hasMessageContaining("type changed")
        .isInstanceOfSatisfying(
            RegistryException.class,
            e -> assertThat(e.status()).isEqualTo(RegistryException.INCOMPATIBLE));
    assertThat(requests).hasSize(1);
  }

  @Test
  void givesUpOnABodyThatStalls() {
    answers.add(STALLED);
    var impatient = new RegistryEndpoint.Patience(1, Duration.ofMillis(300), Duration.ZERO);
    var registry = new HttpSchemaRegistry(new RegistryEndpoint(url("", ""), Map.of(), impatient));

    assertThatThrownBy(() -> registry.schema(3))
        .isInstanceOfSatisfying(
            RegistryException.class,
            e -> assertThat(e.status()).isEqualTo(RegistryException.UNREACHABLE));
  }

  @ParameterizedTest
  @CsvSource({
    "basic.auth.user.info, key:secret, Basic a2V5OnNlY3JldA==",
    "schema.registry.basic.auth.user.info, key:secret, Basic a2V5OnNlY3JldA==",
    "bearer.auth.token, abc.def, Bearer abc.def"
  })
  void sendsCredentialsFromTheClientProperties(String name, String value, String header) {
    answers.add(STRING_SCHEMA);

    registry(url("", ""), Map.of(name, value)).schema(3);

    assertThat(requests.getFirst().headers().get("Authorization")).containsExactly(header);
  }

  @Test
  void sendsThePasswordInTheUrlAndNeverShowsIt() {
    answers.add(new Answer(401, "{\"message\": \"s@cret is wrong\"}"));

    assertThatThrownBy(() -> registry(url("key:s%40cret@", ""), Map.of()).schema(3))
        .hasMessageContaining("basic.auth.user.info")
        .hasMessageNotContaining("cret");
    assertThat(requests.getFirst().headers().get("Authorization"))
        .containsExactly("Basic a2V5OnNAY3JldA==");
  }

  @Test
  void refusesSettingsThatCannotWorkWithoutShowingThem() {
    assertThatThrownBy(() -> registry(URI.create("key:secret@localhost:8081"), Map.of()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> registry(url("", ""), Map.of("bearer.auth.token", "secret\nmore")))
        .hasMessageContaining("bearer.auth.token")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() ->
            registry(url("", ""), Map.of("schema.registry.ssl.truststore.location", "absent.jks")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("absent.jks");
  }

  private SchemaRegistry registry() {
    return registry(url("", ""), Map.of());
  }

  private static SchemaRegistry registry(URI url, Map<String, String> properties) {
    var patience = new RegistryEndpoint.Patience(3, Duration.ofSeconds(60), Duration.ofMillis(1));
    return new HttpSchemaRegistry(new RegistryEndpoint(url, properties, patience));
  }

  private URI url(String userInfo, String path) {
    return URI.create("http://" + userInfo + "127.0.0.1:" + server.getAddress().getPort() + path);
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.add(
        new Request(
            exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath(),
            exchange.getRequestHeaders(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    Answer answer = answers.remove();
    exchange.sendResponseHeaders(answer.status(), 0);
    if (!answer.equals(STALLED)) {
      exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
      exchange.close();
    }
  }
}
