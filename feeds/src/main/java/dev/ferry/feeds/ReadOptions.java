package dev.ferry.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to find a table's rows in a file. What is null is worked out from the file.
 *
 * @param header false if the file has none, and its columns are in the order of the fields
 * @param records a JSON Pointer to the array of records
 */
public record ReadOptions(
    @Nullable Format format,
    @Nullable Character delimiter,
    Charset encoding,
    @Nullable String sheet,
    @Nullable Long headerRow,
    @Nullable Long lastRow,
    boolean header,
    @Nullable String records,
    boolean rejectUnknownColumns) {

  public static final ReadOptions DEFAULTS =
      new ReadOptions(null, null, UTF_8, null, null, null, true, null, false);

  /** {@code CSV} is any delimited text. */
  public enum Format {
    CSV,
    XLSX,
    JSON,
    JSONL
  }
}
