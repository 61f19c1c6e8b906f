package dev.ferry.intake.readers;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.wire.RawChunker;
import java.io.IOException;

/** Reads one file of any supported format. */
public final class PartReader {
  private PartReader() {}

  /**
   * Writes the file's data rows to {@code out} and flushes it. Nothing that is wrong with the file
   * is an exception; what the chunker's consumer throws passes through.
   */
  public static PartResult read(Feed feed, Table table, PartSource source, RawChunker out) {
    Reading reading = new Reading(source.name(), table, out);
    try (Content content = Content.open(source, table.read())) {
      read(content, reading);
    } catch (IOException e) {
      ReadFault fault = ReadFault.of(e);
      reading.fault(fault.code(), null, fault.explanation());
      reading.abandon();
    }
    return reading.finish();
  }

  private static void read(Content content, Reading reading) throws IOException {
    if (content instanceof Content.Delimited delimited) {
      TextInput text = delimited.text();
      TableReader.read(Separators.open(text, reading.table()), reading);
    } else if (content instanceof Content.JsonText json) {
      JsonFile.read(json.text(), json.lines(), reading);
    }
  }
}
