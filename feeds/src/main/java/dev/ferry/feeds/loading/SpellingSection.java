package dev.ferry.feeds.loading;

import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of a field that say how its values are written, over the table's defaults. */
final class SpellingSection {
  private final Section read;
  private final List<String> tableMissingValues;

  SpellingSection(Section read, Optional<Setting> missingValues) {
    this.read = read;
    tableMissingValues =
        missingValues.map(SpellingSection::missingValues).orElse(Spelling.PLAIN.missingValues());
  }

  Spelling parse(Section field, FieldType type) {
    refuseKeysOfOtherTypes(field, type);
    Section settings = field.over(read);
    Section numbers = type.isNumeric() ? settings : field;
    Character decimalChar =
        numbers.find("decimalChar").map(SpellingSection::separator).orElse(null);
    Character groupChar = numbers.find("groupChar").map(SpellingSection::separator).orElse(null);
    Character point =
        decimalChar == null && type != FieldType.INTEGER ? Character.valueOf('.') : decimalChar;
    if (groupChar != null && groupChar.equals(point)) {
      throw numbers
          .require("groupChar")
          .error(
              "\""
                  + groupChar
                  + "\" cannot both group digits and start the fraction; set decimalChar to another character");
    }
    List<String> trueValues = cellTexts(field.list("trueValues"));
    List<String> falseValues = cellTexts(field.list("falseValues"));
    if (!Collections.disjoint(trueValues, falseValues)) {
      throw field
          .require("falseValues")
          .error("a text cannot be in both trueValues and falseValues");
    }
    return new Spelling(
        format(field, type),
        settings.find("zone").map(Setting::zone).orElse(ZoneOffset.UTC),
        decimalChar,
        groupChar,
        trueValues,
        falseValues,
        settings.flag("trim", true),
        field.find("missingValues").map(SpellingSection::missingValues).orElse(tableMissingValues),
        map(field),
        field.find("default").map(value -> Names.composed(value.text())).orElse(null));
  }

  private static void refuseKeysOfOtherTypes(Section field, FieldType type) {
    if (!type.isNumeric()) {
      field.refuse("is for an integer, number or decimal", "decimalChar", "groupChar");
    }
    if (type != FieldType.BOOLEAN) {
      field.refuse("is for type: boolean", "trueValues", "falseValues");
    }
    if (type != FieldType.DATETIME) {
      field.refuse("is for type: datetime", "zone");
    }
    if (!field.flag("bareNumber", true)) {
      field.refuse("cannot be false: text around a number is never dropped", "bareNumber");
    }
  }

  private @Nullable String format(Section field, FieldType type) {
    String format = field.text("format");
    if (format == null || format.equals("default") || format.equals("any")) {
      return type == FieldType.DATE ? read.text("dateFormat") : null;
    }
    if (type.isTemporal()) {
      return format;
    }
    if (type != FieldType.STRING) {
      field.refuse("is for a date, time, datetime or string", "format");
    }
    // A string's format is a constraint.
    return null;
  }

  private static char separator(Setting setting) {
    char separator = setting.character();
    if (Character.isLetterOrDigit(separator) || separator == '-' || separator == '+') {
      throw setting.expected("a separator such as \",\" or \".\"");
    }
    return separator;
  }

  private static Map<String, String> map(Section field) {
    Map<String, String> map = new HashMap<>();
    for (Setting entry : field.entries("map")) {
      if (entry.isBlank()) {
        throw entry.error("to read \"" + entry.key() + "\" as null, list it under missingValues");
      }
      map.put(Names.composed(entry.key()), Names.composed(entry.text()));
    }
    return Map.copyOf(map);
  }

  /** Table Schema allows a plain text or {@code {value, label}}. */
  private static List<String> missingValues(Setting setting) {
    return cellTexts(
        setting.list().stream()
            .map(item -> item.isSection() ? item.section("value", "label").require("value") : item)
            .toList());
  }

  private static List<String> cellTexts(List<Setting> items) {
    return items.stream().map(item -> Names.composed(item.text())).toList();
  }
}
