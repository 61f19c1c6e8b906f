package dev.ferry.normalizer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.feeds.Field;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields' JSON Pointers as a tree, so that one pass over a nested cell serves them all. */
final class PathTree {
  private static final String NOT_NESTED =
      "expected a JSON object or array for the field's path to look into, received a single value";

  private final Map<String, PathTree> children = new HashMap<>();
  private final List<Integer> endingHere = new ArrayList<>();
  private final List<Integer> endingBelow = new ArrayList<>();

  private PathTree() {}

  static PathTree of(List<Field> fields) {
    PathTree root = new PathTree();
    for (int i = 0; i < fields.size(); i++) {
      String path = fields.get(i).path();
      if (path != null) {
        root.add(JsonPointer.compile(path), i);
      }
    }
    return root;
  }

  @Nullable PathTree below(String key) {
    return children.get(key);
  }

  /** Gives the fields at and below this point their values from the current cell. */
  void extract(RawRows raw, Cells cells) {
    if (raw.kind() == CellKind.NESTED) {
      try (JsonParser json = NestedCells.open(raw)) {
        walk(json, cells);
      } catch (IOException _) {
        List<Integer> all = Stream.concat(endingHere.stream(), endingBelow.stream()).toList();
        all.forEach(field -> cells.of(field).count = 0);
        putAll(all, CellKind.ERROR, "the nested value is not valid JSON", cells);
      }
      return;
    }
    for (int field : endingHere) {
      cells.put(field, raw.kind(), raw.bytes(), raw.offset(), raw.length());
    }
    if (raw.length() > 0) {
      putAll(
          endingBelow,
          CellKind.ERROR,
          raw.kind() == CellKind.ERROR ? raw.text() : NOT_NESTED,
          cells);
    }
  }

  private void add(JsonPointer pointer, int field) {
    if (pointer.matches()) {
      endingHere.add(field);
    } else {
      endingBelow.add(field);
      children
          .computeIfAbsent(pointer.getMatchingProperty(), _ -> new PathTree())
          .add(pointer.tail(), field);
    }
  }

  private void walk(JsonParser json, Cells cells) throws IOException {
    JsonToken token = json.currentToken();
    if (token.isStructStart()) {
      putAll(endingHere, CellKind.NESTED, json.getText(), cells);
      walkChildren(json, cells);
    } else if (token != JsonToken.VALUE_NULL) {
      CellKind kind =
          token.isNumeric()
              ? CellKind.NUMBER
              : token.isBoolean() ? CellKind.BOOLEAN : CellKind.TEXT;
      putAll(endingHere, kind, json.getText(), cells);
      if (json.getTextLength() > 0) {
        putAll(endingBelow, CellKind.ERROR, NOT_NESTED, cells);
      }
    }
  }

  private void walkChildren(JsonParser json, Cells cells) throws IOException {
    for (int index = 0; !json.nextToken().isStructEnd(); index++) {
      boolean keyed = json.hasToken(JsonToken.FIELD_NAME);
      PathTree child = below(keyed ? json.currentName() : Integer.toString(index));
      if (keyed) {
        json.nextToken();
      }
      if (child == null) {
        json.skipChildren();
      } else {
        child.walk(json, cells);
      }
    }
  }

  private static void putAll(List<Integer> fields, CellKind kind, String text, Cells cells) {
    for (int field : fields) {
      cells.put(field, kind, text);
    }
  }
}
