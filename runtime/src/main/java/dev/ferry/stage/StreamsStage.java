package dev.ferry.stage;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.state.StageCore;
import dev.ferry.state.Store;
import dev.ferry.wire.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link StageCore} for each partition as an exactly-once Kafka Streams application. */
public final class StreamsStage implements Stage {
  private static final Logger LOG = LoggerFactory.getLogger(StreamsStage.class);

  private final KafkaStreams streams;
  private final Purger purger;
  private final StallWatch stalls;
  private volatile @Nullable String failure;

  private StreamsStage(
      StageContext context,
      String name,
      String input,
      Topology topology,
      Purger.@Nullable Input next) {
    String application = context.topics().name(name);
    streams = new KafkaStreams(topology, config(context, application));
    streams.setUncaughtExceptionHandler(e -> {
      LOG.error("A thread of {} failed; starting another", application, e);
      failure = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    });
    streams.start();
    purger = new Purger(context, new Purger.Input(application, input), next);
    GroupSymptoms symptoms = new GroupSymptoms(context, application, input);
    stalls = new StallWatch(application, context.clock(), symptoms::uncommitted);
  }

  /** Starts the application {@code <prefix>.<name>}. */
  public static Stage start(
      StageContext context,
      String name,
      String input,
      String output,
      Function<Store, StageCore> cores) {
    Topology topology = CoreTopology.of(input, output, (store, partition) -> cores.apply(store));
    return new StreamsStage(context, name, input, topology, null);
  }

  /** Starts a {@link CoreTopology} that reads {@code input}, into which {@code next} points. */
  public static Stage start(
      StageContext context, String name, String input, Topology topology, Purger.Input next) {
    return new StreamsStage(context, name, input, topology, next);
  }

  private static Properties config(StageContext context, String application) {
    Properties config = new Properties();
    config.putAll(context.cluster().clientConfig());
    context.membership(application).forEach((k, v) -> config.put("main.consumer." + k, v));
    config.put("application.id", application);
    config.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
    config.put("state.dir", context.stateDirectory().toString());
    // For the bulk of a large run; whatever someone waits for asks for its own commit.
    config.put("commit.interval.ms", 250);
    config.put("log.summary.interval.ms", Long.MAX_VALUE);
    config.put("main.consumer.interceptor.classes", EndOfPoll.class.getName());
    // Records are chunks, so these bound the heap.
    config.put("consumer.max.poll.records", 100);
    config.put("consumer.max.partition.fetch.bytes", 4 << 20);
    config.put("consumer.fetch.max.bytes", 16 << 20);
    config.put("restore.consumer.fetch.max.wait.ms", 10);
    config.put("producer.max.request.size", Limits.RECORD_BYTES);
    // A commit sends at once; until then the store's small writes may share a request.
    config.put("producer.linger.ms", 25);
    config.put("producer.batch.size", Limits.BATCH_BYTES);
    config.put("producer.transaction.timeout.ms", 30_000);
    return config;
  }

  @Override
  public boolean isReady() {
    return streams.state() == KafkaStreams.State.RUNNING;
  }

  @Override
  public Optional<String> problem() {
    String cause = failure == null ? "" : "; its last failure: " + failure;
    if (!streams.state().isRunningOrRebalancing()) {
      return Optional.of("it has stopped" + cause);
    }
    return stalls.problem().map(stall -> stall + cause);
  }

  @Override
  public void close() {
    stalls.close();
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(Duration.ofSeconds(10)));
    purger.close();
  }
}
