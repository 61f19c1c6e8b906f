package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.apache.kafka.streams.state.Stores;
import org.rocksdb.Options;

/**
 * intake -> raw topic -> normalize -> normalized topic -> validate (RocksDB) -> output, one record
 * per row. A run stays on one partition, so one transaction releases it. Inner keys are (run, row
 * number, kind).
 */
public final class Streams extends Peer {
  private static final byte ROW = 0, UNTYPED = 1, MANIFEST = 2, PURGE = 3;
  private static final int PREFIX = 2 * Integer.BYTES;
  private static final boolean COMMIT_ON_MANIFEST =
      Boolean.parseBoolean(System.getProperty("commitOnManifest", "true"));

  private final String raw = topic + "-raw", normalized = topic + "-normalized";
  private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();
  private final KafkaProducer<byte[], byte[]> intake;
  private final KafkaStreams streams;
  private int run;

  private Streams(String[] args) throws Exception {
    super(args);
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
      admin
          .createTopics(
              List.of(new NewTopic(raw, 1, (short) 1), new NewTopic(normalized, 1, (short) 1)))
          .all()
          .get();
    }
    Topology topology =
        new Topology()
            .addSource("raw", raw)
            .addProcessor("normalize", Normalize::new, "raw")
            .addSink("to-normalized", normalized, "normalize")
            .addSource("normalized", normalized)
            .addProcessor("validate", Validate::new, "normalized")
            .addStateStore(
                Stores.keyValueStoreBuilder(
                    Stores.persistentKeyValueStore("rows"), Serdes.ByteArray(), Serdes.ByteArray()),
                "validate")
            .addSink("to-output", topic, "validate");

    Properties config = new Properties();
    tuning().forEach((key, value) -> config.put(StreamsConfig.producerPrefix((String) key), value));
    config.put("application.id", topic);
    config.put("bootstrap.servers", bootstrap);
    config.put("processing.guarantee", "exactly_once_v2");
    config.put("num.stream.threads", Integer.getInteger("parallelism", 2));
    config.put("commit.interval.ms", Integer.getInteger("commitMs", 100));
    config.put("poll.ms", Integer.getInteger("pollMs", 100));
    config.put("default.key.serde", Serdes.ByteArraySerde.class);
    config.put("default.value.serde", Serdes.ByteArraySerde.class);
    config.put("rocksdb.config.setter", RocksTuning.class);
    config.put("buffered.records.per.partition", 50_000);
    config.put("producer.transaction.timeout.ms", TRANSACTION_TIMEOUT_MS);
    config.put("consumer.max.poll.records", Integer.getInteger("pollRecords", 10_000));
    config.put("consumer.max.partition.fetch.bytes", 4 << 20);
    config.put("consumer.receive.buffer.bytes", 1 << 20);
    config.put("consumer.retry.backoff.ms", 10);
    streams = new KafkaStreams(topology, new StreamsConfig(config));
    streams.start();
    intake = producer(false);
  }

  public static void main(String[] args) throws Exception {
    new Streams(args).serve();
  }

  @Override
  void run() throws Exception {
    run++;
    Codec codec = new Codec();
    int count = 0;
    try (var rows = rows(Files.newInputStream(csv))) {
      while (rows.hasNext())
        intake.send(new ProducerRecord<>(raw, key(count++, ROW), codec.encodeRaw(rows.next())));
    }
    signal(key(count, MANIFEST));
  }

  @Override
  void tidy() throws Exception {
    signal(key(0, PURGE));
  }

  private void signal(byte[] key) throws InterruptedException {
    intake.send(new ProducerRecord<>(raw, key, new byte[0]));
    intake.flush();
    String problem = outcomes.take();
    if (!problem.isEmpty()) throw new IllegalArgumentException(problem);
  }

  private byte[] key(int row, byte kind) {
    return ByteBuffer.allocate(PREFIX + 1).putInt(run).putInt(row).put(kind).array();
  }

  @Override
  public void close() {
    intake.close();
    streams.close();
  }

  private static final class Normalize extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final Order order = new Order();
    private final Codec codec = new Codec();

    @Override
    public void process(Record<byte[], byte[]> record) {
      if (record.key()[PREFIX] == ROW) {
        try {
          record = record.withValue(codec.encode(order.parse(codec.decodeRaw(record.value()))));
        } catch (RuntimeException _) {
          record.key()[PREFIX] = UNTYPED;
        }
      }
      context().forward(record);
      if (COMMIT_ON_MANIFEST && record.key()[PREFIX] >= MANIFEST) context().commit();
    }
  }

  /**
   * Stores good rows under (run, row number, order_id): appends only, and the file's order is kept.
   */
  private final class Validate extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final Order order = new Order();
    private final Codec codec = new Codec();
    private KeyValueStore<byte[], byte[]> store;

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
      super.init(context);
      store = context.getStateStore("rows");
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      switch (record.key()[PREFIX]) {
        case ROW -> buffer(record);
        case MANIFEST -> release(record);
        case PURGE -> purge(record);
        default -> {} // never stored, so the manifest's count rejects the run
      }
    }

    private void buffer(Record<byte[], byte[]> row) {
      try {
        codec.decode(row.value(), order).check();
      } catch (IllegalArgumentException _) {
        return;
      }
      byte[] id = order.id.getBytes(UTF_8);
      store.put(
          ByteBuffer.allocate(PREFIX + id.length).put(row.key(), 0, PREFIX).put(id).array(),
          row.value());
    }

    private void release(Record<byte[], byte[]> manifest) {
      int count = ByteBuffer.wrap(manifest.key()).getInt(Integer.BYTES);
      Set<String> ids = new HashSet<>(count * 4 / 3 + 1);
      try (var rows = scan(manifest)) {
        rows.forEachRemaining(
            row -> ids.add(new String(row.key, PREFIX, row.key.length - PREFIX, UTF_8)));
      }
      if (ids.size() != count) {
        outcomes.add((count - ids.size()) + " bad or duplicate rows");
        return;
      }
      try (var rows = scan(manifest)) {
        rows.forEachRemaining(row ->
            context()
                .forward(
                    new Record<>(
                        Arrays.copyOfRange(row.key, PREFIX, row.key.length),
                        row.value,
                        manifest.timestamp())));
      }
      if (COMMIT_ON_MANIFEST) context().commit();
      outcomes.add("");
    }

    private void purge(Record<byte[], byte[]> request) {
      try (var rows = scan(request)) {
        rows.forEachRemaining(row -> store.put(row.key, null));
      }
      context().commit();
      outcomes.add("");
    }

    private KeyValueIterator<byte[], byte[]> scan(Record<byte[], byte[]> ofRun) {
      return store.prefixScan(Arrays.copyOf(ofRun.key(), Integer.BYTES), new ByteArraySerializer());
    }
  }

  public static final class RocksTuning implements RocksDBConfigSetter {
    @Override
    public void setConfig(String store, Options options, Map<String, Object> config) {
      options.setWriteBufferSize((long) Integer.getInteger("memtableMiB", 64) << 20);
    }

    @Override
    public void close(String store, Options options) {}
  }
}
