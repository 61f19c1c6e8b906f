package dev.ferry.intake.delivery;

import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifests;
import dev.ferry.intake.manifests.Marker;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file in a delivery is, going by its name. */
public enum FileKind {
  DATA,
  ARCHIVE,
  MANIFEST,
  MARKER,
  /** Under the name that an upload has until it is finished. */
  UNFINISHED,
  /** For people: a README, a licence, a feed file. */
  DOCUMENT,
  HIDDEN,
  /** Left by an operating system, an editor or Ferry itself. */
  LITTER;

  /** The report beside a moved delivery, which may be sent again as it is. */
  public static final String REPORT_FILE = "ferry-report.json";

  private static final Pattern LITTER_PATH =
      Pattern.compile(
          "(?is)(.*/)?(__MACOSX/.*|\\.DS_Store|Thumbs\\.db|desktop\\.ini|(~\\$|\\._|\\.~lock\\.)[^/]*"
              + "|\\.[^/]*\\.crc|"
              + Pattern.quote(REPORT_FILE)
              + ")");
  private static final Pattern UNFINISHED_NAME =
      Pattern.compile(
          "(?is)(.+)\\.(part|partial|filepart|tmp|temp|upload|uploading|crdownload|_COPYING_)");
  private static final Pattern DOCUMENT_NAME =
      Pattern.compile("(?is)(readme|licen[cs]e)(\\.txt)?|.*\\.(md|pdf|ya?ml)");

  /** The kind of the file with this name within its delivery. */
  public static FileKind of(String name) {
    String last = FileNames.lastOf(name);
    if (LITTER_PATH.matcher(name).matches()) {
      return LITTER;
    } else if (Marker.subjectOf(last).isPresent()) {
      return MARKER;
    } else if (name.startsWith(".") || name.contains("/.")) {
      return HIDDEN;
    } else if (UNFINISHED_NAME.matcher(last).matches()) {
      return UNFINISHED;
    } else if (Manifests.subjectOf(last).isPresent()) {
      return MANIFEST;
    } else if (DOCUMENT_NAME.matcher(last).matches()) {
      return DOCUMENT;
    }
    return last.toLowerCase(Locale.ROOT).endsWith(".zip") ? ARCHIVE : DATA;
  }

  /** The name that a file will have once its upload is finished. */
  public static String finalName(String name) {
    Matcher unfinished = UNFINISHED_NAME.matcher(name);
    return unfinished.matches() ? unfinished.group(1) : name;
  }

  public static boolean isWorkbook(String name) {
    return name.matches("(?is).*\\.xls[xm]");
  }

  public boolean holdsRows() {
    return this == DATA || this == ARCHIVE;
  }

  /** Whether it lies among a delivery's files without the supplier meaning to send it. */
  public boolean isIncidental() {
    return this == HIDDEN || this == LITTER;
  }
}
