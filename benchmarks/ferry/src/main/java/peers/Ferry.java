package peers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ferry.client.FeedProducer;
import dev.ferry.client.OpenRun;
import dev.ferry.client.PartWriter;
import dev.ferry.cluster.Cluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Hands the file to a running {@code ferry serve}, through the interface that -Dvia names. */
public final class Ferry extends Peer {
  private static final String VIA = System.getProperty("via");
  private static final String[] COLUMNS = Order.HEADER.split(",", -1);

  private FeedProducer client;
  private KafkaProducer<byte[], byte[]> events;

  private Ferry(String[] args) {
    super(args);
  }

  public static void main(String[] args) {
    new Ferry(args).serve();
  }

  @Override
  void run() throws Exception {
    // As long as the IDs that Ferry makes, since each published row carries its run's.
    String run = Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    switch (VIA) {
      case "upload" ->
          exec(
              "curl",
              "-fsS",
              "-X",
              "POST",
              "-T",
              csv.toString(),
              System.getProperty("http") + "/api/feeds/orders/runs?name=orders.csv&run=" + run);
      case "command" ->
          exec(
              System.getProperty("ferry"),
              "run",
              "orders",
              csv.toString(),
              "--run-id",
              run,
              "--bootstrap",
              bootstrap);
      case "folder" -> Files.createLink(Path.of("incoming", run + ".csv"), csv);
      case "producer" -> produce(run);
      case "events" -> sendAnEventPerRow(run);
      default -> throw new IllegalArgumentException("-Dvia=" + VIA);
    }
  }

  private static void exec(String... command) throws Exception {
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    if (process.start().waitFor() != 0) {
      throw new IllegalStateException(command[0] + " failed");
    }
  }

  private void produce(String id) throws Exception {
    client = client != null ? client : new FeedProducer(Cluster.at(bootstrap));
    try (OpenRun run = client.open("orders", id);
        var rows = rows(Files.newInputStream(csv))) {
      PartWriter part = run.columns(COLUMNS);
      rows.forEachRemaining(row -> part.sendValues((Object[]) row));
      run.finish().get();
    }
  }

  private void sendAnEventPerRow(String run) throws IOException {
    events = events != null ? events : producer(false);
    ByteArrayOutputStream event = new ByteArrayOutputStream();
    long seq = 0;
    try (var rows = rows(Files.newInputStream(csv));
        JsonGenerator json = new JsonFactory().createGenerator(event)) {
      while (rows.hasNext()) {
        String[] row = rows.next();
        json.writeStartObject();
        json.writeStringField("feed", "orders");
        json.writeStringField("run", run);
        json.writeNumberField("seq", ++seq);
        json.writeObjectFieldStart("row");
        for (int i = 0; i < COLUMNS.length; i++) {
          json.writeStringField(COLUMNS[i], row[i]);
        }
        json.writeEndObject();
        json.writeEndObject();
        json.flush();
        send(event.toByteArray());
        event.reset();
      }
    }
    send(
        "{\"feed\":\"orders\",\"run\":\"%s\",\"manifest\":{\"rows\":%d}}"
            .formatted(run, seq)
            .getBytes(StandardCharsets.UTF_8));
    events.flush();
  }

  // A run keeps to one partition, as it does in the streams peer.
  private void send(byte[] event) {
    events.send(new ProducerRecord<>("ferry.events", 0, null, event));
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
    }
    if (events != null) {
      events.close();
    }
  }
}
