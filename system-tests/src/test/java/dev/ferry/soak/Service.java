package dev.ferry.soak;

import dev.ferry.system.FerryProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Function;

/** A process that is started again in the same way after each death. */
final class Service {
  private final String name;
  private final Path folder;
  private final Function<Path, FerryProcess> starter;
  private volatile FerryProcess process;

  Service(String name, Path parent, Function<Path, FerryProcess> starter) throws IOException {
    this.name = name;
    this.starter = starter;
    folder = Files.createDirectories(parent.resolve(name));
  }

  void start() {
    process = starter.apply(folder);
  }

  FerryProcess process() {
    return process;
  }

  Path log() {
    return folder.resolve(".ferry/logs/ferry.log");
  }

  /** Moves away the state of a process that is not running, and keeps its log. */
  void loseState() throws IOException {
    Path state = folder.resolve(".ferry/state");
    if (Files.exists(state)) {
      Files.move(state, folder.resolve("lost-" + UUID.randomUUID()));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
