package dev.ferry.intake.readers;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.ManifestPolicy;
import dev.ferry.feeds.Table;
import dev.ferry.intake.readers.excel.Workbook;
import dev.ferry.wire.RawChunker;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one file of any supported format. */
public final class PartReader {
  private PartReader() {}

  /**
   * Writes the file's data rows to {@code out} and flushes it. Nothing that is wrong with the file
   * is an exception; what the chunker's consumer throws passes through.
   */
  public static PartResult read(Feed feed, Table table, PartSource source, RawChunker out) {
    return read(table, feed.manifest().trailer(), source, out);
  }

  /** The same, for a table that is in no feed yet. */
  public static PartResult read(
      Table table, ManifestPolicy.@Nullable Trailer trailer, PartSource source, RawChunker out) {
    Reading reading = new Reading(source.name(), table, out);
    try (Content content = Content.open(source, table.read())) {
      readContent(content, trailer, reading);
    } catch (IOException e) {
      ReadFault fault = ReadFault.of(e);
      reading.fault(fault.code(), null, fault.explanation());
      reading.abandon();
    }
    return reading.finish();
  }

  private static void readContent(
      Content content, ManifestPolicy.@Nullable Trailer trailer, Reading reading)
      throws IOException {
    Table table = reading.table();
    switch (content) {
      case Content.Delimited delimited ->
          new TableReader(Separators.open(delimited.text(), table), trailer, reading).read();
      case WorkbookFile file -> {
        Workbook workbook = new Workbook(file);
        Workbook.Sheet sheet = SheetChoice.of(file, workbook, table);
        if (table.read().sheet() == null && workbook.sheets().size() > 1) {
          reading.note("read the sheet \"" + sheet.name() + '"');
        }
        try (SheetRows rows = file.rows(workbook, sheet)) {
          new TableReader(rows, trailer, reading).read();
        }
      }
      case Content.JsonText json -> {
        JsonFile.read(json.text(), json.lines(), reading);
        if (trailer != null) {
          TrailerWatch.reportMissing(trailer, reading);
        }
      }
    }
  }
}
