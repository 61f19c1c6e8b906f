package dev.ferry.cli.pipeline;

import java.util.Locale;

/** The stages that {@code serve} can run. */
public enum StageName {
  INTAKE,
  NORMALIZER,
  VALIDATOR,
  WRITER,
  TARGETS,
  CONSOLE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
