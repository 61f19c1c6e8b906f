package dev.ferry.intake.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.intake.manifests.Checksum.Algorithm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's name tells whether it is a manifest, and its content tells the convention. */
public final class Manifests {
  /** Room for the most parts that a run may have, with long names and hashes. */
  public static final int MAX_BYTES = 8 << 20;

  private static final Pattern NAME =
      Pattern.compile(
          ("(?is)(.*?)(?:[._-]?manifest(?:\\.json)?|\\.(?:%1$s)(?:sums?)?(?:\\.txt)?"
                  + "|(?:^|[._-])(?:%1$s|check)sums?(?:\\.txt)?|^datapackage\\.json)")
              .formatted(Algorithm.ANY));

  private Manifests() {}

  /**
   * If a file of this name is a manifest, the start of its name: {@code a.csv} for {@code
   * a.csv.md5}, and the empty text for {@code manifest.json}.
   */
  public static Optional<String> subjectOf(String fileName) {
    Matcher name = NAME.matcher(fileName);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }

  /** The names that a sidecar of this file may have. */
  public static List<String> sidecarsOf(String fileName) {
    List<String> endings = new ArrayList<>(List.of("manifest.json", "manifest"));
    for (Algorithm algorithm : Algorithm.values()) {
      endings.addAll(
          List.of(algorithm.toString(), algorithm.name(), algorithm + "sum", algorithm + ".txt"));
    }
    return FileNames.stems(fileName).stream()
        .flatMap(stem -> endings.stream().map(ending -> stem + "." + ending))
        .toList();
  }

  /** A manifest's text, which is UTF-8 with or without a byte order mark. */
  public static String text(InputStream in) throws IOException, ManifestException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new ManifestException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException _) {
      throw new ManifestException("it is not UTF-8 text");
    }
  }

  /** Whether the text marks its own end, so that a half-written copy cannot pass for whole. */
  public static boolean isJson(String text) {
    return text.stripLeading().startsWith("{");
  }

  /** Reads a manifest; {@code delivered} tells whether a file is in the manifest's folder. */
  public static Manifest parse(String text, Predicate<String> delivered) throws ManifestException {
    if (!isJson(text)) {
      return ChecksumList.parse(text);
    }
    JsonObject json = JsonObject.parse(text);
    if (json.has("resources")) {
      return DataPackage.parse(json);
    }
    return json.has("entries")
        ? RedshiftManifest.parse(json, delivered)
        : FerryManifest.parse(json);
  }
}
