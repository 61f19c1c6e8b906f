package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The built {@code ferry} as a real process, which a test may kill. */
public final class FerryProcess implements AutoCloseable {
  public static final Path FERRY = Workspace.ROOT.resolve("cli/target/ferry/bin/ferry");

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final Path out;
  private final Path err;

  private FerryProcess(Process process, Path out, Path err) {
    this.process = process;
    this.out = out;
    this.err = err;
  }

  public static FerryProcess start(
      Path workingDirectory, Map<String, String> environment, Object... args) {
    List<String> command = new ArrayList<>(List.of(FERRY.toString()));
    Arrays.stream(args).map(Object::toString).forEach(command::add);
    return launch(workingDirectory, environment, command);
  }

  /** Starts any command in the same way, such as one that wraps {@code ferry}. */
  public static FerryProcess launch(
      Path workingDirectory, Map<String, String> environment, List<String> command) {
    Path output = Workspace.folder("process");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingDirectory.toFile())
            .redirectOutput(output.resolve("out").toFile())
            .redirectError(output.resolve("err").toFile());
    builder.environment().put("FERRY_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx512m");
    builder.environment().putAll(environment);
    try {
      return new FerryProcess(builder.start(), output.resolve("out"), output.resolve("err"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command to its end. */
  public static Result run(Path workingDirectory, Object... args) {
    try (FerryProcess ferry = start(workingDirectory, Map.of(), args)) {
      return ferry.result();
    }
  }

  /** Waits for the line that {@code serve} prints once it takes runs, and returns it. */
  public String awaitReady() {
    await().atMost(PATIENCE).until(() -> out().endsWith("\n") || !process.isAlive());
    assertThat(out())
        .as("the output of serve, whose errors are: %s", read(err))
        .startsWith("ready");
    return out().strip();
  }

  public Result result() {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(() -> !process.isAlive());
    return new Result(process.exitValue(), out(), read(err));
  }

  public String out() {
    return read(out);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public long pid() {
    return process.pid();
  }

  /** Sends it a signal, such as {@code STOP} or {@code CONT}. */
  public void signal(String name) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start().waitFor())
        .isZero();
  }

  /** As {@code kill -9} does. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Asks it to stop, as a service manager would, and waits. */
  public Result stop() {
    process.destroy();
    return result();
  }

  @Override
  public void close() {
    kill();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
