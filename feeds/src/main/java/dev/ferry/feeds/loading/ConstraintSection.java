package dev.ferry.feeds.loading;

import dev.ferry.feeds.Constraints;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.pattern.TextPattern;
import dev.ferry.wire.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field's {@code constraints}. */
final class ConstraintSection {
  private ConstraintSection() {}

  static Section of(Section field) {
    return field.section(
        "constraints",
        "required",
        "unique",
        "minimum",
        "maximum",
        "minLength",
        "maxLength",
        "pattern",
        "enum");
  }

  static Constraints parse(Section field, FieldType type, boolean inKey) {
    Section constraints = of(field);
    if (type != FieldType.STRING && type != FieldType.UUID) {
      constraints.refuse("is for type: string", "minLength", "maxLength", "pattern");
    }
    if (!type.isNumeric() && !type.isTemporal() && type != FieldType.YEAR) {
      constraints.refuse("is for numbers, dates and times", "minimum", "maximum");
    }
    if (constraints.has("enum") && constraints.list("enum").isEmpty()) {
      throw constraints.require("enum").error("an empty enum allows no value");
    }
    Optional<Integer> minLength =
        constraints.find("minLength").map(found -> found.integer(0, Limits.CELL_BYTES));
    Optional<String> formatPattern =
        type == FieldType.STRING
            ? field.find("format").map(ConstraintSection::patternOfFormat)
            : Optional.empty();
    return new Constraints(
        constraints.flag("required", false) || inKey,
        constraints.flag("unique", false),
        constraints.text("minimum"),
        constraints.text("maximum"),
        minLength.orElse(null),
        constraints
            .find("maxLength")
            .map(found -> found.integer(minLength.orElse(0), Integer.MAX_VALUE))
            .orElse(null),
        constraints
            .find("pattern")
            .map(ConstraintSection::pattern)
            .or(() -> formatPattern)
            .orElse(null),
        constraints.list("enum").stream().map(value -> Names.composed(value.text())).toList());
  }

  /** The text of a pattern that compiles. */
  static String pattern(Setting setting) {
    String pattern = Names.composed(setting.text());
    try {
      TextPattern.compile(pattern);
      return pattern;
    } catch (IllegalArgumentException e) {
      throw setting.error(setting.key() + ": " + e.getMessage());
    }
  }

  private static @Nullable String patternOfFormat(Setting format) {
    return switch (format.oneOf("default", "any", "email", "uri", "uuid", "binary")) {
      case "email" -> "[^@\\s]+@[^@\\s]+\\.[^@\\s]+";
      case "uri" -> "[A-Za-z][A-Za-z0-9+.-]*:\\S+";
      case "uuid" -> "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
      case "binary" -> "[A-Za-z0-9+/\\s]*={0,2}";
      default -> null;
    };
  }
}
