package dev.ferry.feeds.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.ReadOptions;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The {@code read} settings: how to find a table's rows in a file. */
final class ReadSection {
  private static final String[] KEYS = {
    "format",
    "delimiter",
    "encoding",
    "sheet",
    "headerRow",
    "lastRow",
    "header",
    "records",
    "trim",
    "unknownColumns",
    "decimalChar",
    "groupChar",
    "dateFormat",
    "zone"
  };

  private ReadSection() {}

  /** The {@code read} section of a feed or table; it also holds defaults for the fields. */
  static Section of(Section owner) {
    return owner.section("read", KEYS);
  }

  static ReadOptions parse(Section read) {
    String format =
        read.find("format")
            .map(found -> found.oneOf("csv", "tsv", "xlsx", "json", "jsonl"))
            .orElse(null);
    Character implied = "tsv".equals(format) ? Character.valueOf('\t') : null;
    boolean header = read.flag("header", true);
    if (!header) {
      read.refuse("contradicts header: false", "headerRow");
    }
    Optional<Long> headerRow =
        read.find("headerRow").map(row -> row.wholeNumber(1, Long.MAX_VALUE));
    return new ReadOptions(
        format == null ? null : formatCalled(format),
        read.find("delimiter").map(ReadSection::delimiter).orElse(implied),
        read.find("encoding").map(ReadSection::encoding).orElse(UTF_8),
        read.text("sheet"),
        headerRow.orElse(null),
        read.find("lastRow")
            .map(row -> row.wholeNumber(headerRow.orElse(1L), Long.MAX_VALUE))
            .orElse(null),
        header,
        read.find("records").map(Setting::jsonPointer).orElse(null),
        read.find("unknownColumns")
            .map(found -> found.oneOf("ignore", "reject").equals("reject"))
            .orElse(false));
  }

  private static ReadOptions.Format formatCalled(String name) {
    return name.equals("tsv")
        ? ReadOptions.Format.CSV
        : ReadOptions.Format.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static char delimiter(Setting setting) {
    char delimiter = Set.of("tab", "\\t").contains(setting.text()) ? '\t' : setting.character();
    if ("\"\r\n".indexOf(delimiter) >= 0) {
      throw setting.error("a quote or a line end cannot be the delimiter");
    }
    return delimiter;
  }

  private static Charset encoding(Setting setting) {
    try {
      return Charset.forName(
          switch (setting.text().toLowerCase(Locale.ROOT)) {
            // Python's names, which data packages often have.
            case "latin-1" -> "ISO-8859-1";
            case "utf-8-sig" -> "UTF-8";
            default -> setting.text();
          });
    } catch (IllegalArgumentException _) {
      throw setting.expected("an encoding such as UTF-8, UTF-16, windows-1252 or ISO-8859-1");
    }
  }
}
