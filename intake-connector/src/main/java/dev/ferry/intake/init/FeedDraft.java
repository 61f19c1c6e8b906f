package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;

/** A feed before it is put into text. Settings are kept under the keys of a feed file. */
record FeedDraft(String name, List<TableDraft> tables) {
  private static final int MAX_NAME_LENGTH = 80;

  /** A table: {@code before} and {@code after} are what the file shows around its fields. */
  record TableDraft(
      List<String> comments, ObjectNode before, List<FieldDraft> fields, ObjectNode after) {}

  record FieldDraft(ObjectNode settings, String comment) {}

  static ObjectNode settings() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** A name for a feed or table, from a file's or a resource's. */
  static String identifier(String text) {
    String name =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^A-Za-z0-9_-]+", "-")
            .replaceAll("^[-_]+|-+$", "");
    return name.isEmpty() ? "feed" : name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
  }

  /** The file's name without its extensions, nor the date that differs with each delivery. */
  static String nameOf(Path file) {
    String stem = String.valueOf(file.getFileName()).replaceFirst("(\\.[A-Za-z]\\w{1,5})+$", "");
    return identifier(stem.replaceFirst("(?<=.)[-_ ]\\d{4}[-_]?\\d\\d[-_]?\\d\\d.*", ""));
  }
}
