package dev.ferry.feeds.loading;

import dev.ferry.feeds.AvroNames;
import dev.ferry.wire.Limits;
import java.text.Normalizer;
import java.util.Map;
import java.util.regex.Pattern;

/** The rules for the names in a feed. */
final class Names {
  // No dots, as a dot separates feed and table in a topic's name.
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,79}");

  private Names() {}

  /** A name that is safe in a topic, a URL and a file name. */
  static String identifier(Setting name) {
    if (!IDENTIFIER.matcher(name.text()).matches()) {
      throw name.expected("up to 80 letters, digits, - and _, starting with a letter or digit");
    }
    return name.text();
  }

  /** The name of a field or rule, which is any text that is not empty or too long. */
  static String label(Setting name) {
    if (name.text().isBlank() || name.text().length() > Limits.NAME_LENGTH) {
      throw name.error("a name has from 1 to " + Limits.NAME_LENGTH + " characters");
    }
    return name.text();
  }

  /** A text that is compared with cells, whose accents are composed by then. */
  static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** Notes a field's name among those of one record, and refuses a clash. */
  static void claim(Map<String, String> byAvroName, String name, Setting where) {
    String avroName = AvroNames.of(name);
    String other = byAvroName.put(avroName, name);
    if (name.equals(other)) {
      throw where.error("there are two fields called \"" + name + "\"");
    }
    if (other != null) {
      throw where.error(
          ("the fields \"%s\" and \"%s\" would both be called %s in Avro;"
                  + " give one another name, and its column's label under aliases")
              .formatted(other, name, avroName));
    }
  }
}
