package dev.ferry.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.report.Origin;
import dev.ferry.state.StageCore;
import dev.ferry.state.Store;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.TypedChunk;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** The topology around a {@link StageCore}: partition n of one topic to partition n of the next. */
public final class CoreTopology {
  /** The name of the one store, which its changelog's name includes. */
  public static final String STORE = "state";

  private static final Duration SLICE = Duration.ofSeconds(1);

  /** A verdict is not held up by the clearing away of a large run. */
  private static final Duration SLICE_WHILE_WAITED_FOR = Duration.ofMillis(50);

  /** Makes the core for one partition. */
  @FunctionalInterface
  public interface Cores {
    StageCore create(Store store, int partition);
  }

  private record Route(int partition, @Nullable String feed) {
    byte @Nullable [] key() {
      return feed == null ? null : feed.getBytes(UTF_8);
    }
  }

  private static final class SamePartition implements StreamPartitioner<Route, Message> {
    @Override
    @SuppressWarnings("removal") // Still the interface's one abstract method.
    public Optional<Set<Integer>> partitions(String topic, Route route, Message value, int count) {
      return Optional.of(Set.of(route.partition));
    }
  }

  private CoreTopology() {}

  public static Topology of(String input, String output, Cores cores) {
    Deserializer<Message> decoder = (topic, bytes) -> MessageCodec.decode(bytes);
    Serializer<Route> keys = (topic, route) -> route.key();
    Serializer<Message> encoder = (topic, message) -> MessageCodec.encode(message);
    return new Topology()
        .addSource("in", new ByteArrayDeserializer(), decoder, input)
        .addProcessor("core", () -> new CoreProcessor(cores), "in")
        .addStateStore(
            Stores.keyValueStoreBuilder(
                Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray()),
            "core")
        .addSink("out", output, keys, encoder, new SamePartition(), "core");
  }

  @SuppressWarnings("NullAway.Init") // Streams calls init first.
  private static final class CoreProcessor implements Processor<byte[], Message, Route, Message> {
    private final Cores cores;
    private ProcessorContext<Route, Message> context;
    private StageCore core;
    private @Nullable Cancellable backgroundWork;
    private boolean someoneWaits;

    CoreProcessor(Cores cores) {
      this.cores = cores;
    }

    @Override
    public void init(ProcessorContext<Route, Message> context) {
      this.context = context;
      KeyValueStore<String, byte[]> store = context.getStateStore(STORE);
      core = cores.create(new StreamsStore(store), context.taskId().partition());
      backgroundWork = null;
      workInBackground();
    }

    @Override
    public void process(Record<byte[], Message> record) {
      core.accept(located(record.value()), this::forward);
      if (backgroundWork == null && workForOneSlice()) {
        workInBackground();
      }
      if (someoneWaits && record.headers().lastHeader(EndOfPoll.HEADER) != null) {
        commit();
      }
    }

    private Message located(Message message) {
      return message instanceof TypedChunk chunk && chunk.rows().length() >= Limits.KEPT_BYTES
          ? chunk.at(context.recordMetadata().orElseThrow().offset())
          : message;
    }

    // A punctuator makes Streams commit each time it fires, so there is one only while needed.
    private void workInBackground() {
      backgroundWork =
          context.schedule(
              Duration.ofMillis(1),
              PunctuationType.WALL_CLOCK_TIME,
              now -> {
                if (!workForOneSlice()) {
                  requireNonNull(backgroundWork).cancel();
                  backgroundWork = null;
                }
                commit();
              });
    }

    private boolean workForOneSlice() {
      long start = System.nanoTime();
      while (core.work(this::forward)) {
        if (System.nanoTime() - start > (someoneWaits ? SLICE_WHILE_WAITED_FOR : SLICE).toNanos()) {
          return true;
        }
      }
      return false;
    }

    private void forward(Message message) {
      someoneWaits |= !(message instanceof Message.Chunk chunk) || mayEndARun(chunk);
      Route route = new Route(context.taskId().partition(), message.feed());
      context.forward(new Record<>(route, message, context.currentSystemTimeMs()));
    }

    /**
     * The last rows of a run of events may come after its manifest; bulk can wait for the timer.
     */
    private static boolean mayEndARun(Message.Chunk chunk) {
      return chunk.envelope().origin() == Origin.EVENTS
          && chunk.rows().length() < Limits.BULK_BYTES;
    }

    private void commit() {
      someoneWaits = false;
      context.commit();
    }
  }
}
