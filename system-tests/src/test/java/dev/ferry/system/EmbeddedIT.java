package dev.ferry.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.embedded.Ports;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real processes on a data directory, with no cluster. */
class EmbeddedIT {
  private static final Path FEED = Workspace.ROOT.resolve("examples/orders/feed.yaml");
  private static final Path ORDERS = Workspace.ROOT.resolve("examples/orders/orders.csv");

  private final Path folder = Workspace.folder("embedded");

  @Test
  void twoCommandsAtOncePublishTheSameBytesOnceUnderAnyName() throws IOException {
    Path copy = Files.copy(ORDERS, folder.resolve("renamed.csv"));

    try (FerryProcess first = FerryProcess.start(folder, Map.of(), "run", FEED, ORDERS, "--json");
        FerryProcess second = FerryProcess.start(folder, Map.of(), "run", FEED, copy, "--json")) {
      assertThat(List.of(first.result().succeeded(), second.result().succeeded()))
          .map(result -> result.report().status())
          .containsExactlyInAnyOrder(Status.ACCEPTED, Status.DUPLICATE);
    }

    Result read = FerryProcess.run(folder, "read", "orders");
    assertThat(read.out().lines()).hasSize(5);
    assertThat(read.err()).isEmpty();
  }

  @Test
  void commandsUseTheServeOfTheirDirectoryWhichForgetsNothingWhenKilled() throws IOException {
    Path feeds = Files.createDirectory(folder.resolve("feeds"));
    Files.copy(FEED, feeds.resolve("orders.yaml"));
    Object[] serve = {"serve", "--feeds", feeds, "--port", 0, "--kafka-port", 0};

    try (FerryProcess killed = FerryProcess.start(folder, Map.of(), serve)) {
      killed.awaitReady();
      assertThat(FerryProcess.run(folder, "run", "orders", ORDERS).out()).startsWith("accepted");
      assertThat(FerryProcess.run(folder, serve).err()).contains("already serving");
    }
    try (FerryProcess restarted = FerryProcess.start(folder, Map.of(), serve)) {
      restarted.awaitReady();
      assertThat(FerryProcess.run(folder, "run", "orders", ORDERS).out()).startsWith("duplicate");
      assertThat(restarted.stop().err()).doesNotContain("Exception");
    }
  }

  @Test
  void aDiskThatFillsUpPublishesNothingAndRunningAgainWorks() {
    Path feed =
        Workspace.write(folder.resolve("notes.yaml"), "name: notes\nfields: [{name: note}]\n");
    Path file =
        Workspace.write(
            folder.resolve("notes.csv"),
            Stream.generate(() -> UUID.randomUUID() + "\n")
                .limit(1_000_000)
                .collect(joining("", "note\n", "")));
    // No file may pass 25 MB (in blocks of 512 bytes), so a log segment cannot be written.
    List<String> limited =
        List.of(
            "sh",
            "-c",
            "ulimit -f 50000 && exec \"$@\"",
            "sh",
            FerryProcess.FERRY.toString(),
            "run",
            feed.toString(),
            file.toString());

    try (FerryProcess full = FerryProcess.launch(folder, Map.of(), limited)) {
      assertThat(full.result().status()).isEqualTo(3);
      assertThat(full.result().err()).contains("disk");
    }

    Report again = FerryProcess.run(folder, "run", feed, file, "--json").succeeded().report();
    assertThat(again.sequence()).isEqualTo(1);
    assertThat(again.ranges()).map(OffsetRange::rows).containsExactly(1_000_000L);
  }

  @Test
  void unreachableKafkaIsSaidPlainly() {
    String nobody = "127.0.0.1:" + Ports.any();

    Result result = FerryProcess.run(folder, "run", FEED, ORDERS, "--bootstrap", nobody);

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .contains("cannot reach Kafka at " + nobody);
  }
}
