package dev.ferry.feeds;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a supplier writes a field's values; the feed's {@code read} settings are already folded in.
 *
 * @param format a strftime pattern
 * @param zone of a datetime that has no offset
 * @param trueValues empty for the usual spellings, as is {@code falseValues}
 * @param missingValues texts that mean null, after trimming
 * @param map replaces a whole text, after trimming and before typing
 * @param defaultValue stands in for a null; written as constraints are
 */
public record Spelling(
    @Nullable String format,
    ZoneId zone,
    @Nullable Character decimalChar,
    @Nullable Character groupChar,
    List<String> trueValues,
    List<String> falseValues,
    boolean trim,
    List<String> missingValues,
    Map<String, String> map,
    @Nullable String defaultValue) {

  public static final Spelling PLAIN =
      new Spelling(
          null,
          ZoneOffset.UTC,
          null,
          null,
          List.of(),
          List.of(),
          true,
          List.of(""),
          Map.of(),
          null);
}
