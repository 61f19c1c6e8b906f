package dev.ferry.system.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Futures;
import dev.ferry.system.TestPipeline;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Produces to a pipeline's events topic. */
final class Events {
  private Events() {}

  static void row(TestPipeline pipeline, String feed, String run) {
    send(pipeline, feed, run, "\"seq\": 1, \"row\": {\"id\": 1}");
  }

  static void manifest(TestPipeline pipeline, String feed, String run) {
    send(pipeline, feed, run, "\"manifest\": {\"rows\": 1}");
  }

  private static void send(TestPipeline pipeline, String feed, String run, String rest) {
    byte[] event =
        "{\"feed\": \"%s\", \"run\": \"%s\", %s}".formatted(feed, run, rest).getBytes(UTF_8);
    try (var producer = pipeline.cluster().producer(Map.of())) {
      Futures.await(
          producer.send(new ProducerRecord<>(pipeline.topics().events(), 0, null, event)));
    }
  }
}
