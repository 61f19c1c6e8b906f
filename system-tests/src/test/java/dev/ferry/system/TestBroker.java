package dev.ferry.system;

import dev.ferry.cli.pipeline.Logs;
import dev.ferry.embedded.EmbeddedBroker;
import java.util.Map;

/** The one broker that the tests of a JVM share; each pipeline on it has a prefix of its own. */
final class TestBroker {
  private static final String BOOTSTRAP = start();

  private TestBroker() {}

  static String bootstrap() {
    return BOOTSTRAP;
  }

  private static String start() {
    Logs.writeTo(Workspace.folder("logs"));
    // The tests kill Ferry and not the machine, so nothing is gained by flushing.
    Map<String, String> quick =
        Map.of(
            "log.flush.interval.messages",
            Long.toString(Long.MAX_VALUE),
            "broker.session.timeout.ms",
            "60000");
    return EmbeddedBroker.start(Workspace.folder("kafka"), 0, quick).bootstrap();
  }
}
