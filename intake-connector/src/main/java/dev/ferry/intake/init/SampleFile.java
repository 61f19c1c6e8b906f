package dev.ferry.intake.init;

import dev.ferry.intake.readers.PartSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A sample as the readers take it. With no feed yet, it has no capacity to keep to. */
record SampleFile(Path file) implements PartSource {
  @Override
  public String name() {
    return String.valueOf(file.getFileName());
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(file);
  }

  @Override
  public long maxUnpackedBytes() {
    return Long.MAX_VALUE;
  }
}
