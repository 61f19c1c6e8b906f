package peers;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * BOOTSTRAP CSV COMMAND...: times a peer from outside. The clock stops when the output topic's last
 * stable offsets cover the file; what lies below those offsets is then read back and compared with
 * the file.
 */
public final class Bench {
  private static final int PROCESSES = Integer.getInteger("processes", 3);
  private static final int WARMUPS = Integer.getInteger("warmups", 2);
  private static final int WARM_RUNS = Integer.getInteger("warmRuns", 3);
  private static final int PARTITIONS = Integer.getInteger("partitions", 1);

  /** Ferry's output topic, which exists already and has times in microseconds; unset for a peer. */
  private static final String FERRY_TOPIC = System.getProperty("ferryTopic");

  private static final long TIMEOUT_NANOS =
      TimeUnit.SECONDS.toNanos(Integer.getInteger("timeout", 180));

  /** A row count and a checksum that does not depend on order. */
  private static final class Digest {
    long rows, sum;

    void add(byte[] key, byte[] value) {
      CRC32C crc = new CRC32C();
      crc.update(key);
      crc.update(value);
      sum += crc.getValue();
      rows++;
    }
  }

  private final Digest expected = new Digest();
  private final List<Double> cold = new ArrayList<>(),
      warm = new ArrayList<>(),
      rss = new ArrayList<>();
  private final Codec codec = new Codec();
  private final Order order = new Order();
  private final Admin admin;
  private final KafkaConsumer<byte[], byte[]> consumer;

  private Bench(String bootstrap) {
    admin = Admin.create(Map.of("bootstrap.servers", bootstrap));
    consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                bootstrap,
                "isolation.level",
                "read_committed",
                "max.poll.records",
                100_000,
                "fetch.max.wait.ms",
                1,
                "retry.backoff.ms",
                10),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
  }

  public static void main(String[] args) throws Exception {
    Bench bench = new Bench(args[0]);
    Encoded.write(Path.of(args[1]));
    Encoded.forEach(bench.expected::add);
    for (int i = 1; i <= PROCESSES; i++)
      bench.process(args, i == PROCESSES && WARM_RUNS > 0 ? WARMUPS + WARM_RUNS : 0);
    bench.report("cold", bench.cold);
    bench.report("warm", bench.warm);
    System.out.printf("peak RSS after the cold run: %.0f MiB%n", median(bench.rss));
    System.exit(0);
  }

  private void process(String[] args, int repeats) throws Exception {
    String scratch = "orders-" + System.currentTimeMillis();
    String topic = FERRY_TOPIC != null ? FERRY_TOPIC : scratch;
    admin.createTopics(List.of(new NewTopic(scratch, PARTITIONS, (short) 1))).all().get();
    var partitions =
        IntStream.range(0, PARTITIONS).mapToObj(p -> new TopicPartition(topic, p)).toList();
    List<String> command = new ArrayList<>(List.of(args).subList(2, args.length));
    command.addAll(List.of(args[0], args[1], topic));
    Map<TopicPartition, Long> from = consumer.endOffsets(partitions);

    long start = System.nanoTime();
    Process peer =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (PrintStream commands = new PrintStream(peer.getOutputStream(), true)) {
      BufferedReader replies = peer.inputReader();
      for (int run = 0; run <= repeats; run++) {
        commands.println("run");
        Map<TopicPartition, Long> to = awaitVisible(from, peer, start);
        double seconds = (System.nanoTime() - start) / 1e9;
        replies.readLine();
        if (run == 0) {
          cold.add(seconds);
          rss.add(peakRss(peer));
        } else if (run > WARMUPS) {
          warm.add(seconds);
        }
        verify(from, to);
        if (run == repeats) break;
        commands.println("tidy");
        replies.readLine();
        Thread.sleep(100 + (long) (Math.random() * 100)); // out of step with any commit timer
        from = consumer.endOffsets(partitions);
        start = System.nanoTime();
      }
      if (repeats > 0) System.out.printf("peak RSS after the warm runs: %.0f MiB%n", peakRss(peer));
    } finally {
      if (!peer.waitFor(30, TimeUnit.SECONDS)) peer.destroyForcibly().waitFor();
      var topics =
          admin.listTopics().names().get().stream()
              .filter(name -> name.startsWith(scratch))
              .toList();
      admin.deleteTopics(topics).all().get();
    }
  }

  private Map<TopicPartition, Long> awaitVisible(
      Map<TopicPartition, Long> from, Process peer, long start) throws Exception {
    while (true) {
      boolean over = !peer.isAlive() || System.nanoTime() - start > TIMEOUT_NANOS;
      Map<TopicPartition, Long> to = consumer.endOffsets(from.keySet());
      if (over)
        throw new IllegalStateException(
            "peer failed or timed out; rows visible: " + read(from, to).rows);
      if (total(to) - total(from) >= expected.rows) return to;
      Thread.sleep(expected.rows < 10_000 ? 1 : 10);
    }
  }

  private void verify(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to)
      throws IOException {
    Digest seen = read(from, to);
    if (seen.rows != expected.rows || seen.sum != expected.sum) {
      throw new IllegalStateException(
          "output differs: " + seen.rows + " rows, expected " + expected.rows);
    }
  }

  private Digest read(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to)
      throws IOException {
    Digest seen = new Digest();
    for (TopicPartition partition : from.keySet()) {
      long end = to.get(partition);
      consumer.assign(List.of(partition));
      consumer.seek(partition, from.get(partition));
      while (consumer.position(partition) < end) {
        for (var record : consumer.poll(Duration.ofMillis(20))) {
          if (seen.rows == 0) checkAvro(record.key(), record.value());
          if (record.offset() < end) seen.add(record.key(), comparable(record.value()));
        }
      }
    }
    consumer.unsubscribe();
    return seen;
  }

  private byte[] comparable(byte[] value) {
    if (FERRY_TOPIC == null) return value;
    codec.decode(value, order).updatedMillis /= 1000;
    return codec.encode(order);
  }

  private static void checkAvro(byte[] key, byte[] value) throws IOException {
    var in =
        DecoderFactory.get()
            .binaryDecoder(value, Codec.HEADER.length, value.length - Codec.HEADER.length, null);
    GenericRecord order =
        new GenericDatumReader<GenericRecord>(new Schema.Parser().parse(Codec.SCHEMA))
            .read(null, in);
    if (!in.isEnd() || !order.get("order_id").toString().equals(new String(key))) {
      throw new IllegalStateException("not an Order record: " + order);
    }
  }

  private void report(String label, List<Double> seconds) {
    if (seconds.isEmpty()) return;
    System.out.printf(
        "%s: median %.3f s, %.0f rows/s, runs %s%n",
        label,
        median(seconds),
        expected.rows / median(seconds),
        seconds.stream().map("%.3f"::formatted).toList());
  }

  private static long total(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  /** MiB; Linux only. */
  private static double peakRss(Process process) throws IOException {
    Path status = Path.of("/proc", String.valueOf(process.pid()), "status");
    if (!Files.exists(status)) return Double.NaN;
    return Files.readAllLines(status).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }
}
