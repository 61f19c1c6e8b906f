package dev.ferry.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.json.Json;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;

class OpenRunTest {
  private final List<String> events = new ArrayList<>();
  private final CompletableFuture<Report> report = new CompletableFuture<>();
  private Future<?> answer = CompletableFuture.completedFuture("sent");
  private final OpenRun run = new OpenRun(new Attempt("orders", "r1", "2"), report, this::take);

  @Test
  void sendsASmallRunAsOneEventWithExactValues() {
    run.columns("price", "day", "at", "time", "note", "tags")
        .sendValues(
            new BigDecimal("0.10"),
            LocalDate.of(2026, 2, 11),
            Instant.EPOCH,
            LocalTime.NOON,
            null,
            List.of(1, true));
    run.send(Map.of("price", 7));
    run.total("price", new BigDecimal("7.10")).asOf(Instant.EPOCH).supersedes("r0", "typo");

    assertThat(run.finish()).isSameAs(report);
    assertThat(events)
        .containsExactly(
            """
            {"feed":"orders","run":"r1","attempt":"2","part":"events","seq":1,\
            "columns":["price","day","at","time","note","tags"],\
            "rows":[[0.10,"2026-02-11","1970-01-01T00:00:00Z","12:00:00",null,[1,true]],{"price":7}],\
            "manifest":{"parts":[{"name":"events","rows":2,"totals":{}}],"totals":{"price":"7.10"},\
            "asOf":"1970-01-01T00:00:00Z","supersedes":"r0","reason":"typo"}}\
            """);
  }

  @Test
  void numbersEachPartsRowsAcrossBoundedEvents() throws IOException {
    for (int i = 1; i <= 40_000; i++) {
      run.table(i % 2 == 0 ? "even" : "odd").send(Map.of("n", (i + 1) / 2, "pad", "x".repeat(20)));
    }
    run.part("odd", "empty");
    var _ = run.finish();

    int rows = 0;
    for (String text : events) {
      JsonNode event = Json.MAPPER.readTree(text);
      assertThat(text.length()).isLessThan(256 << 10);
      assertThat(event.at("/rows/0/n")).isEqualTo(event.get("seq"));
      rows += event.get("rows").size();
    }
    assertThat(rows).isEqualTo(40_000);
    assertThat(Json.MAPPER.readTree(events.getLast()).at("/manifest/parts"))
        .extracting(part -> part.get("name").asText() + "=" + part.get("rows"))
        .containsExactly("odd=20000", "even=20000", "empty=0");
  }

  @Test
  void closingAnUnfinishedRunSendsNoManifest() {
    try (run) {
      run.send(Map.of("n", 1));
      run.flush();
      run.send(Map.of("n", 2));
    }

    assertThat(events).singleElement().asString().doesNotContain("manifest");
    assertThat(report).isCancelled();
  }

  @Test
  void cannotFinishAfterARowWasRefused() {
    PartWriter part = run.columns("a", "b");
    part.sendValues(1, 2);

    assertThatThrownBy(() -> part.sendValues(1)).hasMessageContaining("2 columns");
    assertThatThrownBy(run::finish).isInstanceOf(IllegalStateException.class);
    assertThat(events).isEmpty();
  }

  @Test
  void holdsTheManifestBackWhenAnEarlierEventWasLost() {
    CompletableFuture<String> lost = new CompletableFuture<>();
    answer = lost;
    run.send(Map.of("n", 1));
    run.flush();
    lost.completeExceptionally(new KafkaException("no leader"));

    assertThatThrownBy(run::finish).hasMessage("no leader");
    assertThat(events).singleElement().asString().doesNotContain("manifest");
  }

  private Future<?> take(byte[] event) {
    events.add(new String(event, UTF_8));
    return answer;
  }
}
