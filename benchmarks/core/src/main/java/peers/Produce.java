package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** BOOTSTRAP TOPIC: sends each line of standard input, which is a key, a tab and a value. */
public final class Produce {
  private Produce() {}

  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", args[0], "linger.ms", 50, "batch.size", 500_000);
    var text = new StringSerializer();
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (var producer = new KafkaProducer<>(settings, text, text)) {
      in.lines()
          .map(line -> line.split("\t", 2))
          .forEach(pair -> producer.send(new ProducerRecord<>(args[1], pair[0], pair[1])));
    }
  }
}
