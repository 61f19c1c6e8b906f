package dev.ferry.system.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.Result;
import dev.ferry.system.TestPipeline;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HttpPullIT {
  private static TestPipeline pipeline;

  private final OrdersApi api = new OrdersApi();
  private final String feed = "orders-" + UUID.randomUUID();

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  @AfterEach
  void stopApi() {
    api.close();
  }

  private static final OrdersApi.Mishap CUT =
      (exchange, page) -> {
        exchange.sendResponseHeaders(200, page.length());
        exchange.getResponseBody().write(page.getBytes(UTF_8), 0, page.length() / 2);
        exchange.getResponseBody().flush();
        throw new IOException("cut");
      };

  private static OrdersApi.Mishap status(int status) {
    return (exchange, page) -> {
      exchange.getResponseHeaders().add("Retry-After", "1");
      exchange.sendResponseHeaders(status, -1);
    };
  }

  private Result pull(Object... options) {
    return pipeline.ferry(
        Stream.concat(Stream.of("pull", feed, "--json"), Arrays.stream(options)).toArray());
  }

  private List<String> everSent() {
    return Published.keys(pipeline, feed, IsolationLevel.READ_UNCOMMITTED);
  }

  @Test
  void getsEveryRowOnceDespiteA429A500AndACutConnection() {
    pipeline.deploy(api.feed(feed, false, 1));
    api.add(450);
    api.once(2, status(429));
    api.once(3, status(500));
    api.once(4, CUT);

    Report report = pull().succeeded().report();

    assertThat(report.parts().getFirst().declared().rows()).isEqualTo(450);
    assertThat(everSent()).containsExactlyInAnyOrderElementsOf(api.ids());
  }

  @Test
  void aPullThatFailsLatePublishesNothingAndCanBeRepeated() {
    pipeline.deploy(api.feed(feed, false, 0));
    api.add(450);

    api.once(4, status(500));
    assertRejected(Code.SOURCE, "page 4 of the API answered 500");
    api.once(4, status(429));
    assertRejected(Code.SOURCE, "page 4 of the API answered 429");
    api.once(4, CUT);
    assertRejected(Code.SOURCE, "page 4 of the API was cut off");
    api.once(
        3,
        (exchange, page) -> {
          api.once(4, (again, next) -> OrdersApi.send(again, page));
          OrdersApi.send(exchange, page);
        });
    assertRejected(Code.SOURCE, "a paging loop");
    api.once(
        1,
        (exchange, page) ->
            OrdersApi.send(exchange, page.replace("\"total\": 450", "\"total\": 451")));
    assertRejected(Code.ROW_COUNT, "declared 451 rows and gave 450");
    api.once(
        4, (exchange, page) -> OrdersApi.send(exchange, page.replaceFirst("\\{\"id[^}]*},", "")));
    assertRejected(Code.ROW_COUNT, "declared 450 rows and gave 449");
    api.once(
        4,
        (exchange, page) -> OrdersApi.send(exchange, page.replace("\"id\": 333", "\"id\": \"x\"")));
    assertThat(assertRejected(Code.TYPE, "integer").row()).isEqualTo(334);

    assertThat(pull("--run-id", "r1").succeeded().report().status()).isEqualTo(Status.ACCEPTED);
    assertThat(pull("--run-id", "r1").succeeded().report().status()).isEqualTo(Status.DUPLICATE);
    assertThat(everSent()).containsExactlyInAnyOrderElementsOf(api.ids());
  }

  private Diagnostic assertRejected(Code code, String message) {
    Result result = pull("--run-id", "r1");
    assertThat(result.status()).as("%s", result).isEqualTo(1);
    assertThat(result.report().counts()).map(Count::code).containsExactly(code);
    assertThat(result.report().diagnostics().getFirst().message()).contains(message);
    assertThat(everSent()).isEmpty();
    return result.report().diagnostics().getFirst();
  }

  @Test
  void theCursorMovesOnlyWithAnAcceptedRunAndBackOnlyOnRequest() {
    pipeline.deploy(api.feed(feed, true, 0));
    api.add(25);
    assertThat(pull().report().cursor()).isEqualTo("2");

    api.add(180);
    api.once(2, status(500));
    assertThat(pull().report().has(Code.SOURCE)).isTrue();
    api.once(
        2,
        (exchange, page) -> OrdersApi.send(exchange, page.replace("\"id\": 150", "\"id\": null")));
    assertThat(pull().report().has(Code.REQUIRED)).isTrue();

    Report next = pull().report();
    assertThat(next.rows()).as("the five that tied, and the new ones").isEqualTo(185);
    assertThat(next.cursor()).isEqualTo("20");
    Published.awaitKeys(pipeline, feed, api.ids());

    assertThat(pull("--from", "10").report().rows()).isEqualTo(105);
    assertThat(pull("--from", "21"))
        .returns(2, Result::status)
        .satisfies(result -> assertThat(result.err()).contains("would be skipped"));
    assertThat(pull("--from", "1 or 1=1").status()).isEqualTo(2);
  }

  @Test
  void findsTheCursorBehindALongLedger() {
    pipeline.deploy(api.feed(feed, true, 0));
    api.add(200);
    pull().succeeded();
    byte[] rejection = Report.builder(feed, "old", "1", Status.REJECTED).build().toJson();
    try (var producer = pipeline.cluster().producer(Map.of())) {
      for (int i = 0; i < 2_500; i++) {
        var _ =
            producer.send(
                new ProducerRecord<>(pipeline.topics().runs(), feed.getBytes(UTF_8), rejection));
      }
    }
    assertThat(pull().succeeded().report().rows()).isEqualTo(10);
  }

  @Test
  void anAppendFeedDoesNotGetTheSameRowsTwice() {
    pipeline.deploy(api.feed(feed, false, 0).replace("upsert", "append"));
    api.add(5);
    assertThat(pull().report().status()).isEqualTo(Status.ACCEPTED);
    assertThat(pull().report().status()).isEqualTo(Status.DUPLICATE);
  }
}
