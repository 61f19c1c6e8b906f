package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The step of the lifecycle that found a fault; a diagnostic's {@code stage}. */
public enum Step {
  INTAKE,
  NORMALIZE,
  VALIDATE,
  TRANSFORM,
  WRITE,
  TARGET;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
