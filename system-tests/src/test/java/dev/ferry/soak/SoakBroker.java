package dev.ferry.soak;

import static java.util.stream.Collectors.joining;

import dev.ferry.cli.pipeline.Logs;
import dev.ferry.embedded.EmbeddedBroker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** NODE DIRECTORY PORT1 PORT2 PORT3 CONTROLLER1 CONTROLLER2 CONTROLLER3: one node of three. */
final class SoakBroker {
  private SoakBroker() {}

  public static void main(String[] args) throws InterruptedException {
    int node = Integer.parseInt(args[0]);
    String port = args[1 + node];
    Map<String, String> settings = new HashMap<>();
    settings.put("node.id", args[0]);
    settings.put("cluster.id", "c29hay1jbHVzdGVyLWlkLg");
    settings.put(
        "listeners", "CLIENT://127.0.0.1:" + port + ",CONTROLLER://127.0.0.1:" + args[4 + node]);
    settings.put(
        "controller.quorum.voters",
        IntStream.rangeClosed(1, 3)
            .mapToObj(n -> n + "@127.0.0.1:" + args[4 + n])
            .collect(joining(",")));
    settings.put("offsets.topic.replication.factor", "3");
    settings.put("transaction.state.log.replication.factor", "3");
    settings.put("transaction.state.log.min.isr", "2");
    settings.put("min.insync.replicas", "2");
    settings.put("offsets.topic.num.partitions", "3");
    settings.put("transaction.state.log.num.partitions", "3");
    settings.put("log.flush.interval.messages", Long.toString(Long.MAX_VALUE));
    Logs.writeTo(Path.of(args[1], ".ferry/logs"));
    EmbeddedBroker.start(Path.of(args[1], "kafka"), Integer.parseInt(port), settings);
    System.out.println("ready");
    Thread.currentThread().join();
  }
}
