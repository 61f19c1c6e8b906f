package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.ReportWatcher;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a data directory that an earlier release wrote. It has an accepted, a rejected, a corrected
 * and a retracted run, and a run of events that still waits for its second row (until the end of
 * 2036: ten years is the longest deadline).
 */
class OldDataIT {

  @ParameterizedTest
  @ValueSource(strings = "0.1.0")
  void opensWholeAndCarriesOn(String release) throws Exception {
    Path folder = Workspace.folder("old-data");
    Path archive =
        Workspace.ROOT.resolve("system-tests/src/test/resources/data-" + release + ".zip");
    new Expander().expand(archive, folder);
    Path monday = Workspace.write(folder.resolve("monday.csv"), "id,amount\n1,1.50\n2,2.50\n");

    try (FerryProcess serve =
        FerryProcess.start(folder, Map.of(), "serve", "--port", 0, "--kafka-port", 0)) {
      Cluster cluster = Cluster.at(serve.awaitReady().replaceFirst(".* on Kafka (\\S+),.*", "$1"));
      assertThat(FerryProcess.run(folder, "runs", "--json").reports())
          .map(report -> report.run() + " " + report.status())
          .containsExactly(
              "monday accepted",
              "bad rejected",
              "tuesday accepted",
              "fix accepted",
              "wrong accepted",
              "wrong retracted",
              "open open");
      assertThat(
              FerryProcess.run(folder, "run", "payments", monday, "--json").report().duplicateOf())
          .isEqualTo("monday");

      try (ReportWatcher reports = new ReportWatcher(cluster);
          KafkaProducer<byte[], byte[]> producer = cluster.producer(Map.of())) {
        Future<Report> report = reports.expect(new Attempt("payments", "open", "1"));
        String missing =
            "{\"feed\":\"payments\",\"run\":\"open\",\"seq\":2,\"row\":{\"id\":6,\"amount\":6}}";
        producer
            .send(new ProducerRecord<>(cluster.topics().events(), missing.getBytes(UTF_8)))
            .get();
        assertThat(report.get(2, TimeUnit.MINUTES).sequence()).isEqualTo(6);
      }
      assertThat(FerryProcess.run(folder, "read", "payments").out().lines())
          .containsExactly(
              "{\"id\":1,\"amount\":\"1.50\"}",
              "{\"id\":2,\"amount\":\"2.50\"}",
              "{\"id\":3,\"amount\":\"3.25\"}",
              "{\"id\":5,\"amount\":\"5.00\"}",
              "{\"id\":6,\"amount\":\"6.00\"}",
              "{\"id\":7,\"amount\":\"7.00\"}");
    }
  }
}
