package dev.ferry.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the checkout is, and where tests keep their files: under target, to look at afterwards. */
public final class Workspace {
  public static final Path ROOT =
      Path.of(System.getProperty("ferry.root", "..")).toAbsolutePath().normalize();

  private Workspace() {}

  /** A new empty folder whose name starts with this one. */
  public static Path folder(String name) {
    try {
      Path parent = Files.createDirectories(ROOT.resolve("system-tests/target/work"));
      return Files.createTempDirectory(parent, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a file, making its folder if need be. */
  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
