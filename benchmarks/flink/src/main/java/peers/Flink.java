package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * One bounded job per run on a local mini-cluster. It commits only at the end, so a bad row
 * publishes nothing.
 */
public final class Flink extends Peer {
  private static final int PARALLELISM = Integer.getInteger("parallelism", 1);

  private final Configuration config;
  private final MiniCluster cluster;
  private int run;

  private Flink(String[] args) throws Exception {
    super(args);
    config =
        Configuration.fromMap(
            Map.ofEntries(
                Map.entry("rest.address", "127.0.0.1"),
                Map.entry("rest.bind-address", "127.0.0.1"),
                Map.entry("rest.bind-port", "0"),
                Map.entry("jobmanager.rpc.address", "127.0.0.1"),
                Map.entry("jobmanager.bind-host", "127.0.0.1"),
                Map.entry("taskmanager.host", "127.0.0.1"),
                Map.entry("taskmanager.bind-host", "127.0.0.1"),
                Map.entry("taskmanager.memory.managed.size", "512m"),
                Map.entry("parallelism.default", String.valueOf(PARALLELISM)),
                Map.entry("pipeline.object-reuse", "true"),
                Map.entry("restart-strategy.type", "none"),
                Map.entry("execution.runtime-mode", System.getProperty("mode", "STREAMING")),
                Map.entry("execution.checkpointing.interval", "1 h"),
                Map.entry("execution.checkpointing.min-pause", "1 h"),
                Map.entry(
                    "execution.checkpointing.dir",
                    Files.createTempDirectory("checkpoints").toUri().toString())));
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setCommonBindAddress("127.0.0.1")
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(PARALLELISM)
                .build());
    cluster.start();
  }

  public static void main(String[] args) throws Exception {
    new Flink(args).serve();
  }

  @Override
  void run() throws Exception {
    Properties producer = tuning();
    producer.put("transaction.timeout.ms", String.valueOf(TRANSACTION_TIMEOUT_MS));
    producer.put("register.producer.metrics", "false");
    KafkaSink<Tuple2<String, byte[]>> sink =
        KafkaSink.<Tuple2<String, byte[]>>builder()
            .setKafkaProducerConfig(producer)
            .setBootstrapServers(bootstrap)
            .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
            .setTransactionalIdPrefix(topic + "-" + run++)
            .setRecordSerializer(new ToRecord(topic))
            .build();
    var source = FileSource.forRecordStreamFormat(new Csv(), new Path(csv.toUri())).build();

    StreamExecutionEnvironment env = new StreamExecutionEnvironment(config);
    env.fromSource(source, WatermarkStrategy.noWatermarks(), "csv")
        .map(new CheckAndEncode())
        .keyBy(row -> row.f0, Types.STRING)
        .filter(new Unique())
        .sinkTo(sink);
    cluster.executeJobBlocking(env.getStreamGraph().getJobGraph());
  }

  @Override
  public void close() throws Exception {
    cluster.close();
  }

  private static final class Csv extends SimpleStreamFormat<String[]> {
    @Override
    public Reader<String[]> createReader(Configuration config, FSDataInputStream in) {
      var rows = rows(in);
      return new Reader<>() {
        @Override
        public String[] read() {
          return rows.hasNext() ? rows.next() : null;
        }

        @Override
        public void close() throws IOException {
          rows.close();
        }
      };
    }

    @Override
    public TypeInformation<String[]> getProducedType() {
      return TypeInformation.of(String[].class);
    }
  }

  /** Encodes before the shuffle, so that Flink serializes two fields instead of twelve. */
  private static final class CheckAndEncode
      extends RichMapFunction<String[], Tuple2<String, byte[]>> {
    private transient Order order;
    private transient Codec codec;

    @Override
    public void open(OpenContext context) {
      order = new Order();
      codec = new Codec();
    }

    @Override
    public Tuple2<String, byte[]> map(String[] fields) {
      order.parse(fields).check();
      return Tuple2.of(order.id, codec.encode(order));
    }
  }

  private static final class Unique extends RichFilterFunction<Tuple2<String, byte[]>> {
    private transient ValueState<Boolean> seen;

    @Override
    public void open(OpenContext context) {
      seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
    }

    @Override
    public boolean filter(Tuple2<String, byte[]> row) throws IOException {
      if (seen.value() != null) throw new IllegalArgumentException("duplicate " + row.f0);
      seen.update(true);
      return true;
    }
  }

  private record ToRecord(String topic)
      implements KafkaRecordSerializationSchema<Tuple2<String, byte[]>> {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        Tuple2<String, byte[]> row, KafkaSinkContext context, Long time) {
      return new ProducerRecord<>(topic, row.f0.getBytes(UTF_8), row.f1);
    }
  }
}
