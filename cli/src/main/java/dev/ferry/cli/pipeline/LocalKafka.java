package dev.ferry.cli.pipeline;

import dev.ferry.embedded.EmbeddedBroker;
import dev.ferry.embedded.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.utils.internals.Exit;
import org.jspecify.annotations.Nullable;

/**
 * The broker of a data directory: that of the {@code serve} running there, or else one of our own.
 *
 * @param host the process that runs it, unless that is this one
 */
record LocalKafka(String bootstrap, DataDirectory.@Nullable Endpoint host) {
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);

  /** Waits its turn if another command has the directory to itself. */
  static LocalKafka reach(DataDirectory directory, int port, Resources resources, PrintWriter err)
      throws IOException {
    for (int looks = 0; ; looks++) {
      Optional<DataDirectory.Claim> claim = directory.claimBroker();
      if (claim.isPresent()) {
        return start(resources.own(claim.get()).folder(), port, resources, err);
      }
      Optional<DataDirectory.Endpoint> host = directory.endpoint();
      // The file may be that of a killed serve, whose successor has not removed it yet.
      if (host.isPresent() && (looks > 0 || ProcessHandle.of(host.get().pid()).isPresent())) {
        return new LocalKafka(host.get().bootstrap(), host.get());
      }
      if (looks == 10) {
        err.println("Waiting for another ferry command that is using " + directory.root());
      }
      LockSupport.parkNanos(LOOK_INTERVAL.toNanos());
    }
  }

  private static LocalKafka start(Path folder, int port, Resources resources, PrintWriter err) {
    if (port < 0 || port > 65_535 || !Ports.isFree(port)) {
      throw CommandException.usage("port " + port + " is not free; choose another --kafka-port");
    }
    // A broker that loses its disk halts the JVM with status 1, which would mean "rejected".
    Exit.Procedure stop =
        (status, message) -> {
          err.println(
              "ferry: the embedded broker has stopped; is the disk of %s full? Nothing accepted is lost%s"
                  .formatted(
                      folder, Logs.file().map(file -> ". Details are in " + file).orElse("")));
          Runtime.getRuntime().halt(3);
        };
    Exit.setHaltProcedure(stop);
    Exit.setExitProcedure(stop);
    return new LocalKafka(
        resources.own(EmbeddedBroker.start(folder, port, Map.of())).bootstrap(), null);
  }
}
