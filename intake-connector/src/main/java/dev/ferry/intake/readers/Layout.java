package dev.ferry.intake.readers;

import dev.ferry.feeds.ReadOptions;
import dev.ferry.intake.readers.excel.Workbook;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A guess at where the table is in a file for which there is no feed yet.
 *
 * @param labels the columns; none for JSON, whose records bring their own
 * @param sheets the sheets that hold something, if the file is a workbook
 */
public record Layout(ReadOptions read, List<String> labels, List<String> sheets) {
  private static final String SEPARATORS = ",;\t|";

  /**
   * Looks at the start of the file. The encoding, sheet and records of {@code given} are kept.
   *
   * @throws IOException with a message for users, if the file holds no table
   */
  public static Layout guess(PartSource source, ReadOptions given) throws IOException {
    try (Content content = Content.open(source, given)) {
      if (content instanceof WorkbookFile file) {
        return ofWorkbook(file, given);
      } else if (content instanceof Content.Delimited delimited) {
        return ofText(delimited.text(), given);
      }
      String records = given.records();
      if (records == null && content instanceof Content.JsonText json) {
        records = RecordsSearch.find(json.text());
      }
      ReadOptions read =
          new ReadOptions(null, null, given.encoding(), null, null, null, true, records, false);
      return new Layout(read, List.of(), List.of());
    } catch (IOException e) {
      throw ReadFault.of(e);
    }
  }

  private static Layout ofText(TextInput text, ReadOptions given) throws IOException {
    RowSource rows = Separators.open(text, null, SEPARATORS, Layout::regularity);
    List<TextRow> sample = TextRow.sample(rows);
    if (sample.isEmpty()) {
      text.requireSound();
    }
    return ofTable(HeaderGuess.of(sample), given, null, List.of());
  }

  private static Layout ofWorkbook(WorkbookFile file, ReadOptions given) throws IOException {
    Workbook workbook = new Workbook(file);
    List<String> sheets = new ArrayList<>();
    List<TextRow> first = List.of();
    for (Workbook.Sheet sheet : SheetChoice.candidates(workbook, given.sheet())) {
      try (SheetRows rows = file.rows(workbook, sheet)) {
        List<TextRow> sample = TextRow.sample(rows);
        if (!sample.isEmpty()) {
          first = sheets.isEmpty() ? sample : first;
          sheets.add(sheet.name());
        }
      }
    }
    boolean named = sheets.size() > 1 || (given.sheet() != null && !sheets.isEmpty());
    return ofTable(HeaderGuess.of(first), given, named ? sheets.getFirst() : null, sheets);
  }

  private static Layout ofTable(
      HeaderGuess header, ReadOptions given, @Nullable String sheet, List<String> sheets) {
    Character delimiter = header.splitByMistake() ? Character.valueOf(';') : null;
    ReadOptions read =
        new ReadOptions(
            null, delimiter, given.encoding(), sheet, null, null, header.present(), null, false);
    return new Layout(read, header.labels(), sheets);
  }

  /** The right separator splits the most rows into the same number of cells. */
  private static long regularity(RowSource rows) {
    return TextRow.sample(rows).stream()
        .filter(row -> row.width() > 1)
        .collect(Collectors.groupingBy(TextRow::width, Collectors.counting()))
        .entrySet()
        .stream()
        .mapToLong(widths -> widths.getValue() * Limits.COLUMNS + widths.getKey())
        .max()
        .orElse(0);
  }
}
