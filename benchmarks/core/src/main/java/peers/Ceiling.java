package peers;

import java.io.IOException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The last hop alone: rows encoded beforehand, sent in one transaction. */
public final class Ceiling extends Peer {
  private final KafkaProducer<byte[], byte[]> producer = producer(true);

  private Ceiling(String[] args) {
    super(args);
  }

  public static void main(String[] args) {
    new Ceiling(args).serve();
  }

  @Override
  void run() throws IOException {
    producer.beginTransaction();
    Encoded.forEach((key, value) -> producer.send(new ProducerRecord<>(topic, key, value)));
    producer.commitTransaction();
  }

  @Override
  public void close() {
    producer.close();
  }
}
