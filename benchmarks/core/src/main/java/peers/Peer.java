package peers;

import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A process started with BOOTSTRAP CSV TOPIC that obeys "run" and "tidy" lines on its standard
 * input.
 */
abstract class Peer implements AutoCloseable {
  static final int TRANSACTION_TIMEOUT_MS = 600_000;

  final String bootstrap;
  final Path csv;
  final String topic;

  Peer(String[] args) {
    bootstrap = args[0];
    csv = Path.of(args[1]);
    topic = args[2];
  }

  /** Publishes the whole file, or throws and publishes nothing. */
  abstract void run() throws Exception;

  /** Untimed clean-up between two runs. */
  void tidy() throws Exception {}

  final void serve() {
    int status = 0;
    try (Peer self = this) {
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in));
      for (String command; (command = commands.readLine()) != null; System.out.println("ok")) {
        if (command.equals("run")) self.run();
        else self.tidy();
      }
    } catch (Exception e) {
      e.printStackTrace();
      status = 1;
    }
    System.exit(status);
  }

  /** Producer tuning shared by all peers. */
  static Properties tuning() {
    Properties config = new Properties();
    config.put("compression.type", "lz4");
    config.put("batch.size", System.getProperty("batch", "262144"));
    config.put("linger.ms", System.getProperty("linger", "20"));
    config.put("buffer.memory", "67108864");
    config.put("send.buffer.bytes", "1048576");
    config.put("retry.backoff.ms", "10");
    config.put("enable.metrics.push", "false");
    return config;
  }

  final KafkaProducer<byte[], byte[]> producer(boolean transactional) {
    Properties config = tuning();
    config.put("bootstrap.servers", bootstrap);
    if (transactional) {
      config.put("transactional.id", topic);
      config.put("transaction.timeout.ms", TRANSACTION_TIMEOUT_MS);
    }
    var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    if (transactional) producer.initTransactions();
    return producer;
  }

  /** The data rows of a CSV whose header has been checked. */
  static CloseableIterator<String[]> rows(InputStream in) {
    CloseableIterator<String[]> rows =
        CsvReader.builder().build(StringArrayHandler.of(), in).iterator();
    if (!String.join(",", rows.next()).equals(Order.HEADER))
      throw new IllegalArgumentException("bad header");
    return rows;
  }
}
