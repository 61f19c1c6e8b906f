package dev.ferry.intake.readers;

import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.ReadOptions.Format;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells delimited text, JSON and JSON Lines apart. */
final class TextFormats {
  // A bracket alone is not enough: some tools export labels such as [id].
  private static final Pattern JSON_START = Pattern.compile("\\[\\s*+[\\[\\]{]|\\{\\s*+[\"}]");

  private TextFormats() {}

  static Format of(String name, String head, ReadOptions options) throws ReadFault {
    if (options.format() == Format.XLSX) {
      throw ReadFault.malformed("read.format is xlsx, but the file is not a workbook");
    } else if (options.format() != null) {
      return options.format();
    }
    String plainName = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    String start = head.stripLeading();
    if (plainName.endsWith(".jsonl") || plainName.endsWith(".ndjson")) {
      return Format.JSONL;
    } else if (!plainName.endsWith(".json") && !JSON_START.matcher(start).lookingAt()) {
      return Format.CSV;
    }
    String firstLine = start.lines().findFirst().orElse("").strip();
    boolean recordOnFirstLine = firstLine.startsWith("{") && firstLine.endsWith("}");
    return recordOnFirstLine && options.records() == null ? Format.JSONL : Format.JSON;
  }
}
