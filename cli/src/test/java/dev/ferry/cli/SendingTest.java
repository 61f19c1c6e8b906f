package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendingTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "run orders . --reason LONG, --reason is longer than 1000 characters",
    "run orders . --supersedes LONG, --supersedes is longer than 200 characters",
    "run orders . --run-id LONG, --run-id is longer than 200 characters",
    "run orders . --manifest absent.json, absent.json: no such file or folder",
    "pull orders --run-id LONG, --run-id is longer than 200 characters",
    "retract orders r1 --reason LONG, --reason is longer than 1000 characters",
    "retract orders r\t1 --reason wrong, the run ID holds a character that is not printable"
  })
  void refusesAWrongArgumentBeforeAnythingIsStarted(String command, String message) {
    Path data = folder.resolve("data");
    String[] args = (command.replace("LONG", "x".repeat(1001)) + " --data-dir DIR").split(" ", -1);
    args[args.length - 1] = data.toString();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(Ferry.execute(args, OutputStream.nullOutputStream(), err))
        .isEqualTo(ExitCodes.USAGE);
    assertThat(err.toString(UTF_8).strip()).isEqualTo("ferry: " + message);
    assertThat(data).doesNotExist();
  }
}
