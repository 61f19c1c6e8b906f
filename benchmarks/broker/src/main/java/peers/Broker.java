package peers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** PORT DIR [key=value...]: a single KRaft node on 127.0.0.1; its controller takes PORT + 1. */
public final class Broker {
  public static void main(String[] args) throws Exception {
    int port = Integer.parseInt(args[0]);
    String dir = Path.of(args[1]).toAbsolutePath().toString();
    String broker = "127.0.0.1:" + port, controller = "127.0.0.1:" + (port + 1);

    Properties config = new Properties();
    config.put("process.roles", "broker,controller");
    config.put("node.id", "1");
    config.put("log.dirs", dir);
    config.put("listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller);
    config.put("advertised.listeners", "PLAINTEXT://" + broker);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("controller.quorum.voters", "1@" + controller);
    config.put("auto.create.topics.enable", "false");
    config.put("offsets.topic.replication.factor", "1");
    config.put("transaction.state.log.replication.factor", "1");
    config.put("transaction.state.log.min.isr", "1");
    config.put("offsets.topic.num.partitions", "1");
    config.put("transaction.state.log.num.partitions", "1");
    config.put("group.initial.rebalance.delay.ms", "0");
    config.put("socket.receive.buffer.bytes", "1048576");
    config.put("socket.send.buffer.bytes", "1048576");
    for (int i = 2; i < args.length; i++) {
      String[] setting = args[i].split("=", 2);
      config.put(setting[0], setting[1]);
    }

    if (!Files.exists(Path.of(dir, "meta.properties"))) {
      new Formatter()
          .setPrintStream(System.out)
          .setNodeId(1)
          .setClusterId(Uuid.randomUuid().toString())
          .addDirectory(dir)
          .setMetadataLogDirectory(dir)
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.latestProduction())
          .run();
    }
    KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
    server.startup();
    System.out.println("ready on " + broker);
    server.awaitShutdown();
  }
}
