package dev.ferry.system.events;

import static dev.ferry.system.events.Events.manifest;
import static dev.ferry.system.events.Events.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.ferry.client.FeedProducer;
import dev.ferry.client.OpenRun;
import dev.ferry.client.PartWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Attempt;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class EventsIT {
  private static TestPipeline pipeline;
  private static Events events;

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
    events = new Events(pipeline);
  }

  @AfterAll
  static void stop() {
    events.close();
    pipeline.close();
  }

  @Test
  void aShuffledAndPartlyRepeatedRunIsPublishedOnceAndInOrder() {
    Attempt run = firstRunOf("shuffled", "");
    List<String> rows = new ArrayList<>();
    IntStream.rangeClosed(1, 2000).forEach(seq -> rows.add(row(seq, seq)));
    rows.addAll(List.copyOf(rows.subList(500, 900)));
    Collections.shuffle(rows, new Random(3));

    events.send(run, manifest(2000));
    events.send(run, rows.toArray(String[]::new));

    assertThat(pipeline.awaitOutcome("shuffled", "r1").status()).isEqualTo(Status.ACCEPTED);
    assertThat(events.published("shuffled"))
        .isEqualTo(IntStream.rangeClosed(1, 2000).mapToObj(Integer::toString).toList());
  }

  @Test
  void aRejectedAttemptStaysRejectedAndTheNextStartsAfresh() {
    Attempt first = firstRunOf("retried", "");

    Report conflict = events.answerTo(first, row(1, "a"), row(1, "x"), row(2, "b"), manifest(2));
    Report late = events.answerTo(first, row(1, "a"));
    Report second = events.answerTo(new Attempt("retried", "r1", "2"), row(1, "c"), manifest(1));

    assertThat(conflict.status()).isEqualTo(Status.REJECTED);
    assertThat(conflict.diagnostics())
        .extracting(Diagnostic::code, Diagnostic::row)
        .containsExactly(tuple(Code.ROW_CONFLICT, 1L));
    assertThat(late.has(Code.LATE_EVENTS)).isTrue();
    assertThat(second.status()).isEqualTo(Status.ACCEPTED);
    assertThat(events.published("retried")).containsExactly("c");
  }

  @Test
  void anAcceptedRunIsFinal() {
    Attempt run = firstRunOf("final", "");
    events.answerTo(run, row(1, "a"), row(2, "b"), manifest(2));

    Report repacked = events.answerTo(run, "'seq':1,'rows':[{'id':'a'},{'id':'b'}]", manifest(2));
    Report changed = events.answerTo(run, row(1, "a"), row(2, "x"), manifest(2));
    events.sendTo(0, Events.event(run, row(2, "fragment")));
    events.answerTo(new Attempt("final", "r2", "1"), row(1, "c"), manifest(1));

    assertThat(repacked.status()).isEqualTo(Status.DUPLICATE);
    assertThat(changed.has(Code.RUN_CONFLICT)).isTrue();
    assertThat(events.published("final")).containsExactly("a", "b", "c");
  }

  @Test
  void anIncompleteRunIsListedWithWhatItWaitsFor() {
    events.send(firstRunOf("waiting", ""), row(1, "a"), row(2, "b"), row(4, "d"), manifest(4));

    await()
        .atMost(TestPipeline.PATIENCE)
        .untilAsserted(() ->
            assertThat(pipeline.ferry("runs", "waiting").out())
                .containsPattern("open .*waiting for .*seq 3\\b"));
  }

  @Test
  void anIncompleteRunIsRejectedAtItsDeadlineNamingTheMissingSeq() {
    Attempt run = firstRunOf("short", "manifest: {deadline: 3s}");
    events.send(run, row(1, "a"), row(2, "b"), row(4, "d"), manifest(4));

    Report report = pipeline.awaitOutcome("short", "r1");

    assertThat(report.has(Code.DEADLINE)).isTrue();
    assertThat(report.diagnostics()).anyMatch(fault -> fault.message().contains("seq 3"));
    assertThat(report.decidedAt()).isAfter(report.receivedAt().plusSeconds(3));
    assertThat(events.published("short")).isEmpty();
  }

  @Test
  void anOpenRunKeepsItsFeedVersion() {
    Feed before = pipeline.deploy("{name: pinned, fields: [{name: id}]}");
    Attempt open = new Attempt("pinned", "r1", "1");
    events.sendTo(0, Events.event(open, row(1, "a")));
    // Once a later run is through, the first has been pinned.
    events.answerTo(new Attempt("pinned", "r2", "1"), manifest(0));

    String stricter = "{name: pinned, fields: [{name: id, constraints: {maxLength: 1}}]}";
    assertThat(pipeline.ferry("apply", pipeline.file("pinned.yaml", stricter)).status()).isZero();
    Report kept = events.answerTo(open, row(2, "long"), manifest(2));
    Report next = events.answerTo(new Attempt("pinned", "r3", "1"), row(1, "long"), manifest(1));

    assertThat(kept.status()).isEqualTo(Status.ACCEPTED);
    assertThat(kept.feedVersion()).isEqualTo(before.version());
    assertThat(next.has(Code.MAX_LENGTH)).isTrue();
  }

  @Test
  void feedProducerSendsPartsOfSeveralTables() {
    pipeline.deploy(
        """
        name: shop
        tables:
          - {name: orders, fields: [{name: id}, {name: day, type: date}], primaryKey: [id]}
          - name: lines
            fields: [{name: id}, {name: order}, {name: price, type: decimal, precision: 9, scale: 2}]
            foreignKeys: [{fields: [order], reference: {resource: orders, fields: [id]}}]
        """);
    Report report;
    try (FeedProducer producer = new FeedProducer(pipeline.cluster());
        OpenRun run = producer.open("shop", "r1")) {
      run.table("orders").send(Map.of("id", "o", "day", LocalDate.of(2026, 2, 11)));
      PartWriter east = run.part("lines", "east").columns("id", "order", "price");
      PartWriter west = run.part("lines", "west").columns("id", "order", "price");
      for (int i = 1; i <= 20_000; i++) {
        west.sendValues("w" + i, "o", new BigDecimal("0.01"));
        east.sendValues("e" + i, "o", new BigDecimal("0.10"));
      }
      west.total("price", new BigDecimal("200"));
      report = Events.await(run.total("price", new BigDecimal("2200")).finish());
    }

    assertThat(report.diagnostics()).isEmpty();
    assertThat(report.parts()).extracting(Part::name).containsExactly("orders", "east", "west");
    assertThat(events.published("shop"))
        .hasSize(40_001)
        .startsWith("o", "e1", "e2")
        .endsWith("w20000");
  }

  @Test
  void feedProducerHearsOfAWrongTotalAndOfAnUnknownFeed() {
    pipeline.deploy("{name: sums, fields: [{name: id, type: integer}]}");
    try (FeedProducer producer = new FeedProducer(pipeline.cluster())) {
      OpenRun run = producer.open("sums", "r1").total("id", BigDecimal.TEN);
      run.send(Map.of("id", 9));

      assertThat(Events.await(run.finish()).has(Code.CONTROL_TOTAL)).isTrue();
      assertThat(Events.await(producer.open("nope", "r1").finish()).has(Code.UNKNOWN_FEED))
          .isTrue();
    }
  }

  private static Attempt firstRunOf(String feed, String settings) {
    pipeline.deploy("name: " + feed + "\nfields: [{name: id}]\n" + settings);
    return new Attempt(feed, "r1", "1");
  }
}
