package dev.ferry.soak;

import static java.util.stream.Collectors.joining;

import dev.ferry.embedded.Ports;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three brokers, a registry, and two instances of each stage, each a process of its own. */
final class Deployment implements AutoCloseable {
  static final List<String> FEEDS = List.of("north", "south", "east", "west");

  private static final List<String> STAGES =
      List.of("intake", "normalizer", "validator", "writer", "targets");
  private static final String SMALL_JVM = "-XX:TieredStopAtLevel=1 -Xmx384m";
  private static final String FEED_BELOW_ITS_NAME =
      """
      fields: [{name: id, constraints: {minLength: 2}}]
      primaryKey: [id]
      manifest: {deadline: 60s}
      targets: [{name: db, postgres: {url: "${env:SOAK_DB}"}}]
      """;

  final List<Service> brokers = new ArrayList<>();
  final List<Service> stages = new ArrayList<>();
  final Service registry;
  final Path folder = Workspace.folder("soak");

  private final List<Integer> ports = Stream.generate(Ports::any).distinct().limit(7).toList();
  private final String database;

  Deployment(String database) throws IOException {
    this.database = database;
    for (int node = 1; node <= 3; node++) {
      List<String> command = brokerCommand(node);
      brokers.add(
          new Service(
              "broker-" + node, folder, home -> FerryProcess.launch(home, Map.of(), command)));
    }
    registry =
        new Service(
            "registry",
            folder,
            home ->
                FerryProcess.start(
                    home,
                    Map.of(),
                    "serve",
                    "--stages",
                    "console",
                    "--port",
                    ports.get(6),
                    "--bootstrap",
                    bootstrap(),
                    "--partitions",
                    2));
    for (String stage : STAGES) {
      for (String instance : List.of("-a", "-b")) {
        stages.add(
            new Service(
                stage + instance,
                folder,
                home -> ferry(home, "serve", "--stages", stage, "--port", 0)));
      }
    }
    try {
      startAll(brokers);
      startAll(List.of(registry));
      FEEDS.forEach(feed ->
          Workspace.write(
              folder.resolve("feeds/" + feed + ".yaml"),
              "name: " + feed + "\n" + FEED_BELOW_ITS_NAME));
      ferry(folder, "apply", "feeds").result().succeeded();
      startAll(stages);
    } catch (RuntimeException | AssertionError e) {
      close();
      throw e;
    }
  }

  String bootstrap() {
    return ports.subList(0, 3).stream().map(port -> "127.0.0.1:" + port).collect(joining(","));
  }

  FerryProcess ferry(Path home, Object... args) {
    return FerryProcess.start(
        home,
        Map.of(
            "FERRY_BOOTSTRAP",
            bootstrap(),
            "FERRY_REGISTRY",
            "http://127.0.0.1:" + ports.get(6) + "/registry",
            "FERRY_JAVA_OPTS",
            SMALL_JVM,
            "SOAK_DB",
            database),
        args);
  }

  List<Service> unexpectedExits() {
    return all().filter(service -> !service.process().isAlive()).toList();
  }

  private List<String> brokerCommand(int node) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:+UseSerialGC"));
    command.addAll(List.of(SMALL_JVM.split(" ")));
    String classes =
        Workspace.ROOT.resolve("system-tests/target/test-classes")
            + ":"
            + Workspace.ROOT.resolve("cli/target/ferry/lib/*");
    command.addAll(
        List.of("-cp", classes, SoakBroker.class.getName(), Integer.toString(node), "."));
    ports.subList(0, 6).forEach(port -> command.add(port.toString()));
    return command;
  }

  private static void startAll(List<Service> services) {
    services.forEach(Service::start);
    services.forEach(service -> service.process().awaitReady());
  }

  Stream<Service> all() {
    return Stream.of(brokers, List.of(registry), stages)
        .flatMap(List::stream)
        .filter(service -> service.process() != null);
  }

  @Override
  public void close() {
    all().forEach(service -> service.process().kill());
  }
}
