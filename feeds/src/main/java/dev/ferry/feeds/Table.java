package dev.ferry.feeds;

import dev.ferry.feeds.pattern.Glob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that go to one output topic.
 *
 * @param name empty in a feed with no {@code tables}
 * @param files a glob over part names
 * @param versionField in an upsert, a row replaces a stored one only if this field is not older
 * @param read the feed's reading settings, with the table's own on top
 */
public record Table(
    String name,
    @Nullable String files,
    List<Field> fields,
    List<String> primaryKey,
    List<ForeignKey> foreignKeys,
    List<Rule> rules,
    Transform transform,
    @Nullable String versionField,
    ReadOptions read) {

  /** Holds within a run. A reference with a null in it refers to nothing. */
  public record ForeignKey(List<String> fields, String table, List<String> referencedFields) {}

  /** A named CEL condition on one row. A warning is noted in the report and rejects nothing. */
  public record Rule(String name, String check, @Nullable String message, boolean warning) {}

  /** The index of the field with this name, or -1. */
  public int indexOf(String field) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(field)) {
        return i;
      }
    }
    return -1;
  }

  /** The fields of a published row. */
  public List<Field> outputFields() {
    return transform.applyTo(fields);
  }

  /** The primary key under its published names. */
  public List<String> outputKey() {
    return primaryKey.stream().map(transform::outputName).toList();
  }

  /** Whether {@code files} matches this name. */
  public boolean listsFile(String name) {
    return files != null && Glob.compile(files).matches(name);
  }

  /** The name as reports give it: none in a feed of one table. */
  public @Nullable String reportedName() {
    return name.isEmpty() ? null : name;
  }
}
