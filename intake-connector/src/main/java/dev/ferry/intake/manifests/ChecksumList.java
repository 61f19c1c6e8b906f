package dev.ferry.intake.manifests;

import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.manifests.Manifest.Entry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sha256sum} and its kin print: plain, binary, tagged or escaped lines, OpenSSL's and
 * BSD's forms, or a hash alone.
 */
final class ChecksumList {
  private static final Pattern PLAIN =
      Pattern.compile("(\\p{XDigit}+)(?:[ \\t]++\\*?(.*))?", Pattern.DOTALL);
  private static final Pattern TAGGED =
      Pattern.compile("([\\w-]++) ?\\((.*)\\) ?= ?(\\p{XDigit}++)[ \\t]*+", Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\nr])");
  private static final Set<String> STANDARD_INPUT = Set.of("", "-", "stdin");

  private ChecksumList() {}

  static Manifest parse(String text) throws ManifestException {
    List<Entry> entries = new ArrayList<>();
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next().stripLeading();
      if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
        entries.add(entry(line, "line " + number));
      }
    }
    if (entries.isEmpty()) {
      throw new ManifestException("it is empty");
    }
    return Manifest.of(entries, List.of(), List.of());
  }

  private static Entry entry(String line, String place) throws ManifestException {
    boolean escaped = line.startsWith("\\");
    String rest = escaped ? line.substring(1) : line;
    Matcher tagged = TAGGED.matcher(rest);
    if (tagged.matches()) {
      return Entry.of(
          name(tagged.group(2), escaped), Checksum.of(tagged.group(1), tagged.group(3), place));
    }
    Matcher plain = PLAIN.matcher(rest);
    Optional<Algorithm> algorithm =
        plain.matches() ? Algorithm.withDigits(plain.group(1).length()) : Optional.empty();
    if (algorithm.isEmpty()) {
      throw new ManifestException(
          place + ": expected a checksum and a file name, as sha256sum or md5sum prints them");
    }
    return Entry.of(
        name(plain.group(2), escaped), Checksum.of(algorithm.get(), plain.group(1), place));
  }

  private static @Nullable String name(@Nullable String written, boolean escaped) {
    if (written == null || STANDARD_INPUT.contains(written.strip())) {
      return null;
    }
    String name = written.stripTrailing();
    return escaped
        ? ESCAPE
            .matcher(name)
            .replaceAll(m -> Matcher.quoteReplacement(m.group().translateEscapes()))
        : name;
  }
}
