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

/** Profiles every column of a sample as its rows stream past. Nested objects are flattened. */
final class SampleProfile implements Consumer<RawChunk> {
  /** A column, or with a pointer that is not empty, a value inside the objects of one. */
  record Place(String label, String inner) {
    /** The pointer from the top of a record. */
    String path() {
      return JsonPointer.empty().appendProperty(label) + inner;
    }

    boolean isWithin(Place other) {
      return label.equals(other.label) && (inner + "/").startsWith(other.inner + "/");
    }
  }

  private final Map<Place, ColumnProfile> columns = new LinkedHashMap<>();
  private final Set<Place> objects = new HashSet<>();
  private final Set<Place> arrays = new HashSet<>();
  private long faultyRow;

  SampleProfile(List<String> labels) {
    labels.forEach(label -> column(new Place(label, "")));
  }

  @Override
  public void accept(RawChunk chunk) {
    List<ColumnProfile> profiles =
        chunk.columns().stream().map(label -> column(new Place(label, ""))).toList();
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

  /** The places that hold single values, in the file's order. */
  Map<Place, ColumnProfile> columns() {
    List<String> order = columns.keySet().stream().map(Place::label).distinct().toList();
    List<Place> unfit = unfit();
    Map<Place, ColumnProfile> sorted = new LinkedHashMap<>();
    columns.keySet().stream()
        .filter(place -> !place.label().isBlank() && !objects.contains(place))
        .filter(place -> unfit.stream().noneMatch(place::isWithin))
        .sorted(Comparator.comparingInt(place -> order.indexOf(place.label())))
        .forEach(place -> sorted.put(place, column(place)));
    return sorted;
  }

  /** The places that no field can take: lists, and objects that are single values elsewhere. */
  List<Place> unfit() {
    return columns.keySet().stream()
        .filter(
            place -> arrays.contains(place) || (objects.contains(place) && column(place).hasText()))
        .toList();
  }

  /** The first row that is broken whatever the feed says, or 0. */
  long faultyRow() {
    return faultyRow;
  }

  private ColumnProfile column(Place place) {
    return columns.computeIfAbsent(place, _ -> new ColumnProfile());
  }

  private void addNested(String label, RawRows cell) {
    try (JsonParser parser =
        JsonRecords.FACTORY.createParser(cell.bytes(), cell.offset(), cell.length())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isStructStart() || token.isScalarValue()) {
          Place place = new Place(label, parser.getParsingContext().pathAsPointer().toString());
          if (columns.size() < Limits.COLUMNS || columns.containsKey(place)) {
            add(place, token, parser.getText());
          }
        }
        if (token == JsonToken.START_ARRAY) {
          parser.skipChildren();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(Place place, JsonToken token, String text) {
    ColumnProfile column = column(place);
    byte[] utf8 = text.getBytes(UTF_8);
    switch (token) {
      case START_ARRAY -> arrays.add(place);
      case START_OBJECT -> objects.add(place);
      case VALUE_STRING -> column.add(CellKind.TEXT, utf8, 0, utf8.length);
      case VALUE_TRUE, VALUE_FALSE -> column.add(CellKind.BOOLEAN, utf8, 0, utf8.length);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          column.add(CellKind.NUMBER, utf8, 0, utf8.length);
      default -> {}
    }
  }
}
