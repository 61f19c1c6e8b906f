package dev.ferry.console;

import dev.ferry.cluster.Failures;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every failed request with {@code {"error": "…"}}. */
final class Errors implements Routes {
  private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

  record Problem(String error) {}

  @Override
  public void addTo(JavalinConfig server) {
    server
        .routes
        .exception(
            HttpResponseException.class,
            (e, request) -> answer(request, e.getStatus(), String.valueOf(e.getMessage())))
        .exception(
            KafkaException.class,
            (e, request) -> answer(request, 503, "Kafka failed: " + Failures.rootMessage(e)))
        .exception(
            Exception.class,
            (e, request) -> {
              LOG.error("{} {} failed", request.method(), request.path(), e);
              answer(request, 500, "Ferry failed; its log in the data directory has the cause");
            });
  }

  private static void answer(Context request, int status, String message) {
    request.status(status).json(new Problem(message));
  }
}
