package dev.ferry.system.deployment;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.cluster.Futures;
import dev.ferry.console.HttpServer;
import dev.ferry.embedded.registry.EmbeddedRegistry;
import dev.ferry.embedded.registry.RegistryRoutes;
import dev.ferry.json.Json;
import dev.ferry.registry.HttpSchemaRegistry;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.system.TestPipeline;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedRegistryIT {
  private static final String TOKEN = "s3cret";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private static TestPipeline pipeline;
  private static EmbeddedRegistry served;
  private static HttpServer server;

  @BeforeAll
  static void start() {
    pipeline = new TestPipeline();
    served = new EmbeddedRegistry(pipeline.cluster());
    server =
        HttpServer.start(
            new HttpServer.Settings("127.0.0.1", 0, TOKEN),
            Map::of,
            List.of(new RegistryRoutes(served)));
  }

  @AfterAll
  static void stop() {
    server.close();
    served.close();
    pipeline.close();
  }

  @Test
  void servesOverHttpWhatAnotherProcessRegistered() {
    SchemaRegistry client = new HttpSchemaRegistry(url("anyone:" + TOKEN + "@", ""), Map.of());
    int direct = pipeline.registry().register("direct-value", record("Direct"));
    int remote = client.register("odd / name+ü-value", record("Remote"));

    assertThat(client.schema(direct)).contains(record("Direct"));
    assertThat(pipeline.registry().schema(remote)).contains(record("Remote"));
    assertThat(client.schema(999_999)).isEmpty();
    assertThat(call("GET /schemas/ids/" + remote + "/subjects"))
        .isEqualTo("200 ['odd / name+ü-value']");
    assertThatThrownBy(() -> new HttpSchemaRegistry(url("", ""), Map.of()).schema(direct))
        .hasMessageContaining("401");
  }

  @Test
  void processesThatRaceAgreeOnEveryId() {
    List<CompletableFuture<Map<Integer, Schema>>> racers =
        IntStream.range(0, 4)
            .mapToObj(racer ->
                CompletableFuture.supplyAsync(() -> race(racer), task -> new Thread(task).start()))
            .toList();

    Set<Integer> ids = new HashSet<>();
    try (EmbeddedRegistry later = new EmbeddedRegistry(pipeline.cluster())) {
      for (var racer : racers) {
        racer.join().forEach((id, schema) -> assertThat(later.schema(id)).contains(schema));
        ids.addAll(racer.join().keySet());
      }
    }
    assertThat(ids).hasSize(4 * 3 + 1);
  }

  @Test
  void followsASubjectFromFirstVersionToDeletion() {
    assertThat(call("POST /compatibility/subjects/life/versions/latest", schema("long")))
        .contains("'is_compatible':true");
    assertThat(call("POST /subjects/life/versions?normalize=False", schema("long")))
        .startsWith("200 {'subject':'life','version':1,'id':");
    assertThat(call("POST /subjects/life?deleted=False", schema("long"))).contains("'version':1");
    assertThat(call("POST /subjects/life", schema("int"))).startsWith("404 {'error_code':40403");
    assertThat(call("POST /compatibility/subjects/life/versions/", schema("int")))
        .contains("'is_compatible':false");
    assertThat(call("POST /subjects/life/versions", schema("int"))).startsWith("409 ");

    assertThat(call("GET /config/life?defaultToGlobal=True"))
        .isEqualTo("200 {'compatibilityLevel':'BACKWARD'}");
    assertThat(call("PUT /config/life", "{'compatibility':'FORWARD'}"))
        .isEqualTo("200 {'compatibility':'FORWARD'}");
    assertThat(call("POST /subjects/life/versions", schema("int"))).contains("'version':2");
    assertThat(call("GET /subjects/life/versions/latest/schema")).isEqualTo("200 'int'");
    assertThat(call("GET /subjects/life/versions/3")).startsWith("404 {'error_code':40402");
    assertThat(call("GET /subjects?subjectPrefix=li&limit=-1")).isEqualTo("200 ['life']");
    assertThat(call("DELETE /config/life")).isEqualTo("200 {'compatibilityLevel':'FORWARD'}");

    assertThat(call("DELETE /subjects/life/versions/1")).isEqualTo("200 1");
    assertThat(call("DELETE /subjects/life")).isEqualTo("200 [2]");
    assertThat(call("GET /subjects/life/versions?deleted=true")).isEqualTo("200 [1,2]");
    assertThat(call("DELETE /subjects/life?permanent=True")).isEqualTo("200 [1,2]");
    assertThat(call("GET /subjects/life/versions?deleted=true"))
        .startsWith("404 {'error_code':40401");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GET /associations/resources/-/orders?resourceType=topic | ``                            | 404 | 404
          GET /subjects/absent/versions/latest                    | ``                            | 404 | 40401
          GET /subjects/absent/versions/0                         | ``                            | 422 | 42202
          GET /schemas/ids/first                                  | ``                            | 404 | 40403
          GET /config/absent                                      | ``                            | 404 | 40408
          PUT /config                                             | {'compatibility':'SIDEWAYS'}  | 422 | 42203
          POST /subjects/bad/versions                             | {'schema':'{}'}               | 422 | 42201
          POST /subjects/bad/versions                             | {'schemaType':'PROTOBUF'}     | 422 | 42201
          POST /subjects/bad/versions                             | ``                            | 422 | 42201
          POST /subjects/bad/versions                             | {'schema':                    | 400 | 400
          """)
  void refusesWithConfluentsCodes(String line, String body, int status, int code) {
    assertThat(call(line, body)).startsWith(status + " {'error_code':" + code + ",'message':");
  }

  @Test
  void keepsFailingOnARecordThatItDidNotWrite() {
    try (TestPipeline other = new TestPipeline();
        var producer = other.cluster().producer(Map.of())) {
      Futures.await(
          producer.send(
              new ProducerRecord<>(other.topics().schemas(), Json.write(Map.of("format", 99)))));

      for (int tries = 0; tries < 2; tries++) {
        assertThatThrownBy(() -> other.registry().register("s", record("Late")))
            .isInstanceOf(RegistryException.class)
            .hasMessageContaining("offset 0 of " + other.topics().schemas());
      }
    }
  }

  private static Map<Integer, Schema> race(int racer) {
    try (EmbeddedRegistry registry = new EmbeddedRegistry(pipeline.cluster())) {
      return Stream.of("Shared", "A" + racer, "B" + racer, "C" + racer)
          .collect(
              toMap(name -> registry.register(name, record(name)), EmbeddedRegistryIT::record));
    }
  }

  private static Schema record(String name) {
    return SchemaBuilder.record(name).fields().requiredString("id").endRecord();
  }

  private static String schema(String type) {
    return "{'schema':'\\'" + type + "\\''}";
  }

  private static String call(String line) {
    return call(line, "");
  }

  /** The status and the body. Single quotes stand for double ones, both ways. */
  private static String call(String line, String body) {
    String[] words = line.split(" ");
    HttpRequest request =
        HttpRequest.newBuilder(url("", words[1]))
            .header("Authorization", "Bearer " + TOKEN)
            .method(words[0], HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .build();
    HttpResponse<String> response =
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    return response.statusCode() + " " + response.body().replace('"', '\'');
  }

  private static URI url(String userInfo, String path) {
    return URI.create(
        "http://" + userInfo + "127.0.0.1:" + server.port() + RegistryRoutes.PATH + path);
  }
}
