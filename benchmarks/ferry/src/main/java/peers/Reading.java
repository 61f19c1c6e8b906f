package peers;

import dev.ferry.client.History;
import dev.ferry.client.Row;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Cluster;
import dev.ferry.registry.HttpSchemaRegistry;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.TopicPartition;

/** BOOTSTRAP REGISTRY: the last run of orders through RunReader, and through a bare consumer. */
public final class Reading {
  private static final int ROUNDS = 5;

  private Reading() {}

  public static void main(String[] args) throws IOException {
    Cluster cluster = Cluster.at(args[0]);
    SchemaRegistry registry = new HttpSchemaRegistry(URI.create(args[1]), Map.of());
    try (RunReader reader = new RunReader(cluster, registry, "orders")) {
      List<Report> runs = History.of(reader.available()).current();
      Report run = runs.getLast();
      double client = Double.MAX_VALUE;
      double bare = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        long start = System.nanoTime();
        long quantity = 0;
        for (Row row : reader.rows(run)) {
          quantity += (Long) row.values().get(4);
        }
        long middle = System.nanoTime();
        if (bare(cluster, registry, run.ranges().getFirst()) != quantity) {
          throw new IllegalStateException("the two readers disagree");
        }
        client = Math.min(client, (middle - start) / 1e9);
        bare = Math.min(bare, (System.nanoTime() - middle) / 1e9);
      }
      System.out.printf(
          "RunReader %.0f rows/s, bare consumer %.0f rows/s: %.2f%n",
          run.rows() / client, run.rows() / bare, bare / client);
    }
  }

  @SuppressWarnings("unchecked")
  private static long bare(Cluster cluster, SchemaRegistry registry, OffsetRange range)
      throws IOException {
    GenericData model = new GenericData();
    model.addLogicalTypeConversion(new Conversions.DecimalConversion());
    model.addLogicalTypeConversion(new TimeConversions.DateConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
    TopicPartition partition = new TopicPartition(range.topic(), range.partition());
    DatumReader<GenericRecord> avro = null;
    BinaryDecoder decoder = null;
    long quantity = 0;
    try (var consumer =
        cluster.consumer(Map.of("max.poll.records", 10_000, "fetch.max.wait.ms", 10))) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, range.from());
      while (consumer.position(partition) < range.to()) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          byte[] value = record.value();
          if (avro == null) {
            Schema schema = registry.schema(WireFormat.schemaId(value)).orElseThrow();
            avro = model.createDatumReader(schema);
          }
          decoder = DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, decoder);
          quantity += (Long) avro.read(null, decoder).get(4);
        }
      }
    }
    return quantity;
  }
}
