package dev.ferry.intake.readers;

import dev.ferry.feeds.Table;
import dev.ferry.intake.readers.excel.Workbook;
import dev.ferry.intake.readers.excel.Workbook.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the sheet that holds a table: the one that is named, or the one with its columns. */
final class SheetChoice {
  private SheetChoice() {}

  static Sheet of(WorkbookFile file, Workbook workbook, Table table) throws IOException {
    List<Sheet> sheets = candidates(workbook, table.read().sheet());
    if (sheets.size() == 1) {
      return sheets.getFirst();
    }
    List<Sheet> fitting = new ArrayList<>();
    Sheet nearest = sheets.getFirst();
    int mostMatches = 0;
    for (Sheet sheet : sheets) {
      try (SheetRows rows = file.rows(workbook, sheet)) {
        Header header = headerOf(rows, table);
        if (header != null && header.missing().isEmpty()) {
          fitting.add(sheet);
        } else if (header != null && header.matches() > mostMatches) {
          nearest = sheet;
          mostMatches = header.matches();
        }
      }
    }
    if (fitting.size() > 1) {
      throw ReadFault.malformed(
          "several sheets have the feed's columns; set read.sheet to one of " + names(fitting));
    }
    return fitting.isEmpty() ? nearest : fitting.getFirst();
  }

  /** The named sheet, or else those that are not hidden. */
  static List<Sheet> candidates(Workbook workbook, @Nullable String name) throws ReadFault {
    List<Sheet> all = workbook.sheets();
    if (name == null) {
      List<Sheet> visible = all.stream().filter(sheet -> !sheet.hidden()).toList();
      return visible.isEmpty() ? all : visible;
    }
    List<Sheet> named =
        all.stream().filter(sheet -> sheet.name().strip().equalsIgnoreCase(name.strip())).toList();
    if (named.isEmpty()) {
      throw ReadFault.malformed(
          "the workbook has no sheet \"" + name + "\" (read.sheet); it has " + names(all));
    }
    return named;
  }

  private static @Nullable Header headerOf(RowSource rows, Table table) throws IOException {
    if (table.read().header()) {
      return HeaderSearch.find(rows, table);
    }
    return TextRow.sample(rows).isEmpty() ? null : new Header(table);
  }

  private static String names(List<Sheet> sheets) {
    return Reading.list(sheets.stream().map(sheet -> '"' + sheet.name() + '"').toList());
  }
}
