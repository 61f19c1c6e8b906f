package dev.ferry.intake.manifests;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that says, by being there, that a delivery is whole. It vouches for no content. */
public final class Marker {
  private static final Pattern NAME =
      Pattern.compile("(?is)(.*)\\.(?:done|ready|ok|fin)|_SUCCESS|_?done|_?ready");

  private Marker() {}

  /**
   * If a file of this name is a marker, what it marks: a file's name with or without its extension,
   * or the empty text for the whole folder.
   */
  public static Optional<String> subjectOf(String fileName) {
    Matcher name = NAME.matcher(fileName);
    return name.matches() ? Optional.of(requireNonNullElse(name.group(1), "")) : Optional.empty();
  }
}
