package dev.ferry.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real single-node KRaft broker on 127.0.0.1, from Kafka's own jars. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Returns once the broker answers.
   *
   * @param port 0 for any free one
   * @param overrides broker settings; the client listener is called {@code CLIENT}
   */
  public static EmbeddedBroker start(Path directory, int port, Map<String, String> overrides) {
    int clientPort = port == 0 ? Ports.any() : port;
    Properties config = config(directory.toAbsolutePath(), clientPort);
    config.putAll(overrides);
    if (!Files.exists(directory.resolve("meta.properties"))) {
      format(directory.toAbsolutePath(), config);
    }
    KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    server.startup();
    return new EmbeddedBroker(server, clientPort);
  }

  public String bootstrap() {
    return HOST + ":" + port;
  }

  private static Properties config(Path directory, int port) {
    Properties config = new Properties();
    try (InputStream defaults = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
      config.load(defaults);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String client = "CLIENT://" + HOST + ":" + port;
    String controller = HOST + ":" + Ports.anyBut(port);
    config.put("log.dirs", directory.toString());
    config.put("listeners", client + "," + CONTROLLER + "://" + controller);
    config.put("advertised.listeners", client);
    config.put("controller.quorum.voters", "1@" + controller);
    return config;
  }

  private static void format(Path directory, Properties config) {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(Integer.parseInt(config.getProperty("node.id")))
          .setClusterId(config.getProperty("cluster.id", Uuid.randomUuid().toString()))
          .addDirectory(directory.toString())
          .setMetadataLogDirectory(directory.toString())
          .setControllerListenerName(CONTROLLER)
          .setReleaseVersion(MetadataVersion.latestProduction())
          .run();
    } catch (Exception e) {
      throw new KafkaException("cannot set up a broker in " + directory, e);
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
