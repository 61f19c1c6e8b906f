package dev.ferry.intake.manifests;

import dev.ferry.report.Diagnostic;
import dev.ferry.wire.Limits;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names of files within a delivery: relative, with {@code /} between folders. */
public final class FileNames {
  static final int LONGEST_PATH = 4096;

  private static final Pattern ABSOLUTE = Pattern.compile("/|~/|[A-Za-z]:/|[A-Za-z][\\w+.-]*+://");

  private FileNames() {}

  /** The form in which names are compared, whichever system wrote them. */
  public static String canonical(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).replace('\\', '/');
  }

  /** A name that a manifest or an archive gives, unless it leads out of the delivery. */
  public static String inside(String written) throws ManifestException {
    if (written.length() > LONGEST_PATH) {
      throw new ManifestException("a file name is longer than " + LONGEST_PATH + " characters");
    }
    String name = canonical(written);
    List<String> steps =
        Stream.of(name.split("/", -1))
            .filter(step -> !step.isEmpty() && !step.equals("."))
            .toList();
    if (steps.isEmpty() || steps.contains("..") || ABSOLUTE.matcher(name).lookingAt()) {
      throw new ManifestException(
          "\""
              + Diagnostic.cut(written, Limits.NAME_LENGTH)
              + "\" is outside the delivery;"
              + " a file's name must be relative, with no \"..\"");
    }
    return String.join("/", steps);
  }

  /** All up to and including the last slash. */
  public static String folderOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  public static String lastOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** What a sidecar or marker may call a file: {@code a.csv.gz}, {@code a.csv} or {@code a}. */
  public static List<String> stems(String name) {
    List<String> stems = new ArrayList<>(List.of(name));
    String stem = name;
    boolean packed = true;
    while (packed && stem.lastIndexOf('.') > folderOf(stem).length()) {
      packed = stem.endsWith(".gz");
      stem = stem.substring(0, stem.lastIndexOf('.'));
      stems.add(stem);
    }
    return stems;
  }
}
