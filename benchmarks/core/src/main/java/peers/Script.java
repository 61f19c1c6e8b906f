package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** One loop and one transaction, aborted at the first bad row. */
public final class Script extends Peer {
  private final KafkaProducer<byte[], byte[]> producer = producer(true);

  private Script(String[] args) {
    super(args);
  }

  public static void main(String[] args) {
    new Script(args).serve();
  }

  @Override
  void run() throws IOException {
    Order order = new Order();
    Codec codec = new Codec();
    Set<String> seen = new HashSet<>((int) (Files.size(csv) / 100));
    producer.beginTransaction();
    try (var rows = rows(Files.newInputStream(csv))) {
      while (rows.hasNext()) {
        order.parse(rows.next()).check();
        if (!seen.add(order.id)) throw new IllegalArgumentException("duplicate " + order.id);
        producer.send(new ProducerRecord<>(topic, order.id.getBytes(UTF_8), codec.encode(order)));
      }
    } catch (IOException | RuntimeException e) {
      producer.abortTransaction();
      throw e;
    }
    producer.commitTransaction();
  }

  @Override
  public void close() {
    producer.close();
  }
}
