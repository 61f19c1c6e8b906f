package dev.ferry.feeds.loading;

import dev.ferry.feeds.Constraints;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import java.util.List;
import java.util.Optional;

/** Reads the {@code fields} of one table. */
final class FieldSection {
  private static final int DEFAULT_PRECISION = 38;
  private static final int MAX_PRECISION = 76;
  private static final String[] KEYS = {
    "name", "type", "precision", "scale", "constraints", "aliases", "path", "optionalColumn",
    "sensitive", "format", "zone", "decimalChar", "groupChar", "trueValues", "falseValues", "trim",
    "missingValues", "map", "default", "title", "description", "example", "rdfType", "bareNumber"
  };

  private final Section read;
  private final SpellingSection spellings;
  private final List<String> primaryKey;

  FieldSection(Section read, Optional<Setting> missingValues, List<String> primaryKey) {
    this.read = read;
    this.spellings = new SpellingSection(read, missingValues);
    this.primaryKey = primaryKey;
  }

  /** A field of {@code transform.add}, which is always optional. */
  static Field computed(Section section, boolean sensitive) {
    return build(section, typeOf(section), sensitive, Spelling.PLAIN, Constraints.NONE);
  }

  Field parse(Setting item) {
    if (!item.isSection()) {
      throw item.expected("a field such as {name: id, type: integer}");
    }
    Section section = item.section(KEYS);
    FieldType type = typeOf(section);
    boolean inKey = primaryKey.contains(section.require("name").text());
    Field field =
        build(
            section,
            type,
            section.flag("sensitive", false),
            spellings.parse(section, type),
            ConstraintSection.parse(section, type, inKey));
    if (field.optionalColumn() && field.required() && field.spelling().defaultValue() == null) {
      throw section.error(
          "\"" + field.name() + "\" is required, so optionalColumn needs a default");
    }
    FieldValues.check(field, section, read);
    return field;
  }

  static FieldType typeOf(Section section) {
    return section.find("type").map(type -> type.oneOf(FieldType.class)).orElse(FieldType.STRING);
  }

  private static Field build(
      Section section,
      FieldType type,
      boolean sensitive,
      Spelling spelling,
      Constraints constraints) {
    int precision = 0;
    int scale = 0;
    if (type != FieldType.DECIMAL) {
      section.refuse("is for type: decimal", "precision", "scale");
    } else if (!section.has("scale")) {
      throw section.error("a decimal needs a scale: the number of digits after its point");
    } else {
      precision =
          section
              .find("precision")
              .map(found -> found.integer(1, MAX_PRECISION))
              .orElse(DEFAULT_PRECISION);
      scale = section.require("scale").integer(0, precision);
    }
    return new Field(
        Names.label(section.require("name")),
        type,
        precision,
        scale,
        section.list("aliases").stream().map(Names::label).toList(),
        section.find("path").map(FieldSection::path).orElse(null),
        section.flag("optionalColumn", false),
        sensitive,
        spelling,
        constraints);
  }

  /** The empty pointer is the whole record, which is never a field's value. */
  private static String path(Setting setting) {
    if (!setting.text().startsWith("/")) {
      throw setting.expected("a JSON Pointer such as /customer/id");
    }
    return setting.text();
  }
}
