package dev.ferry.feeds;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param precision the digits of a decimal; else 0
 * @param scale the digits after a decimal's point; else 0
 * @param path a JSON Pointer to the value in a JSON record, where it is nested
 * @param optionalColumn a file may lack this column
 * @param sensitive its values never appear in a report, a message or a log
 */
public record Field(
    String name,
    FieldType type,
    int precision,
    int scale,
    List<String> aliases,
    @Nullable String path,
    boolean optionalColumn,
    boolean sensitive,
    Spelling spelling,
    Constraints constraints) {

  /** An optional field with no other settings. */
  public static Field of(String name, FieldType type) {
    return new Field(
        name, type, 0, 0, List.of(), null, false, false, Spelling.PLAIN, Constraints.NONE);
  }

  /** True also for the fields of the primary key. */
  public boolean required() {
    return constraints.required();
  }

  /** The type as a message names it, with a decimal's scale. */
  public String typeName() {
    return type == FieldType.DECIMAL ? "decimal with scale " + scale : type.toString();
  }

  /** The same type with no null, as a key holds it. */
  public Field asRequired() {
    Constraints required = new Constraints(true, false, null, null, null, null, null, List.of());
    return new Field(
        name, type, precision, scale, aliases, path, false, sensitive, spelling, required);
  }

  Field named(String name) {
    return new Field(
        name,
        type,
        precision,
        scale,
        aliases,
        path,
        optionalColumn,
        sensitive,
        spelling,
        constraints);
  }
}
