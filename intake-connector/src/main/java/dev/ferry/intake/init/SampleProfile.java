package dev.ferry.intake.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.intake.readers.JsonRecords;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Profiles every column of a sample as its rows stream past. Nested objects are flattened. */
final class SampleProfile implements Consumer<RawChunk> {
  /** A column, or with a path, a value inside the objects of one. */
  record Place(String label, @Nullable String path) {}

  private final Map<Place, ColumnProfile> columns = new LinkedHashMap<>();
  private final Set<String> objects = new HashSet<>();
  private long faultyRow;

  SampleProfile(List<String> labels) {
    labels.forEach(this::column);
  }

  @Override
  public void accept(RawChunk chunk) {
    List<ColumnProfile> profiles = chunk.columns().stream().map(this::column).toList();
    RawRows rows = new RawRows(chunk.rows());
    while (rows.nextRow()) {
      while (rows.nextCell()) {
        switch (rows.kind()) {
          case ERROR, MISSING, EXTRA, MALFORMED ->
              faultyRow = faultyRow == 0 ? rows.row() : faultyRow;
          case NESTED -> addNested(chunk.columns().get(rows.column()), rows);
          default ->
              profiles
                  .get(rows.column())
                  .add(rows.kind(), rows.bytes(), rows.offset(), rows.length());
        }
      }
    }
  }

  /** The columns in the file's order, each object's values in its place. */
  Map<Place, ColumnProfile> columns() {
    List<String> order = columns.keySet().stream().map(Place::label).distinct().toList();
    Map<Place, ColumnProfile> sorted = new LinkedHashMap<>();
    columns.entrySet().stream()
        .filter(column -> !column.getKey().label().isBlank())
        .filter(column -> column.getKey().path() != null || !isOnlyObjects(column.getKey()))
        .sorted(Comparator.comparingInt(column -> order.indexOf(column.getKey().label())))
        .forEach(column -> sorted.put(column.getKey(), column.getValue()));
    return sorted;
  }

  /** The first row that is broken whatever the feed says, or 0. */
  long faultyRow() {
    return faultyRow;
  }

  private boolean isOnlyObjects(Place place) {
    return objects.contains(place.label()) && column(place.label()).isEmpty();
  }

  private ColumnProfile column(String label) {
    return columns.computeIfAbsent(new Place(label, null), place -> new ColumnProfile());
  }

  private void addNested(String label, RawRows cell) {
    try (JsonParser parser =
        JsonRecords.FACTORY.createParser(cell.bytes(), cell.offset(), cell.length())) {
      if (parser.nextToken() == JsonToken.START_ARRAY) {
        column(label).addText();
        return;
      }
      JsonPointer outer = JsonPointer.empty().appendProperty(label);
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_ARRAY || token.isScalarValue()) {
          String path =
              outer.append(parser.skipChildren().getParsingContext().pathAsPointer()) + "";
          addInner(new Place(label, path), token, parser.getText());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addInner(Place place, JsonToken token, String text) {
    if (token == JsonToken.VALUE_NULL
        || (columns.size() >= Limits.COLUMNS && !columns.containsKey(place))) {
      return;
    }
    objects.add(place.label());
    ColumnProfile column = columns.computeIfAbsent(place, unused -> new ColumnProfile());
    if (token == JsonToken.START_ARRAY) {
      column.addText();
    } else {
      CellKind kind =
          token.isNumeric()
              ? CellKind.NUMBER
              : token.isBoolean() ? CellKind.BOOLEAN : CellKind.TEXT;
      byte[] utf8 = text.getBytes(UTF_8);
      column.add(kind, utf8, 0, utf8.length);
    }
  }
}
