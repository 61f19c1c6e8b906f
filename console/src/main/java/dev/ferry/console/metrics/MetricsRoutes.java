package dev.ferry.console.metrics;

import dev.ferry.cluster.Topics;
import dev.ferry.console.Routes;
import dev.ferry.stage.Stage;
import io.javalin.config.JavalinConfig;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Answers Prometheus. Values are worked out when it asks, so metrics cost an idle process nothing.
 */
public final class MetricsRoutes implements Routes {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final MultiGauge stageUp =
      gauge(registry, "ferry.stage.up", "1 while a stage of this process takes work");
  private final MultiGauge stageLag =
      gauge(registry, "ferry.stage.lag.records", "Records that wait for a stage, wherever it runs");
  private final MultiGauge kafkaUp =
      gauge(registry, "ferry.kafka.up", "1 if Kafka answered this process during the scrape");

  private final Supplier<Map<String, Stage>> stages;
  private final StageLag lag;
  private final @Nullable RunMetrics runs;

  /** {@code runs} is null where the console does not run. */
  public MetricsRoutes(
      Supplier<Map<String, Stage>> stages, Admin admin, Topics topics, @Nullable RunMetrics runs) {
    this.stages = stages;
    this.runs = runs;
    lag = new StageLag(admin, topics);
    new JvmMemoryMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
  }

  static MultiGauge gauge(PrometheusMeterRegistry registry, String name, String help) {
    return MultiGauge.builder(name).description(help).register(registry);
  }

  /** Replaces a gauge's series. */
  static void set(MultiGauge gauge, Map<Tags, ? extends Number> series) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    series.forEach((tags, value) -> rows.add(MultiGauge.Row.of(tags, value)));
    gauge.register(rows, true);
  }

  @Override
  public void addTo(JavalinConfig server) {
    server.routes.get(
        "/metrics",
        request ->
            request.contentType("text/plain; version=0.0.4; charset=utf-8").result(scrape()));
  }

  private synchronized String scrape() {
    Map<Tags, Integer> up = new HashMap<>();
    stages
        .get()
        .forEach((name, stage) ->
            up.put(Tags.of("stage", name), stage.isReady() && stage.problem().isEmpty() ? 1 : 0));
    set(stageUp, up);
    Map<Tags, Long> waiting = new HashMap<>();
    boolean answered = true;
    try {
      lag.read().forEach((stage, records) -> waiting.put(Tags.of("stage", stage), records));
    } catch (AuthorizationException _) {
      // A process need not be allowed to look at other stages' groups.
    } catch (KafkaException _) {
      answered = false;
    }
    set(stageLag, waiting);
    set(kafkaUp, Map.of(Tags.empty(), answered ? 1 : 0));
    return registry.scrape() + (runs != null && answered ? runs.scrape() : "");
  }
}
