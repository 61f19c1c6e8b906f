package dev.ferry.feeds;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * Derives names that every Avro library accepts. Published schemas depend on the derivation, so it
 * must never change.
 */
public final class AvroNames {
  private static final Pattern VALID = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Pattern LATIN_ACCENTS = Pattern.compile("(?<=[A-Za-z])\\p{M}+");

  private AvroNames() {}

  /**
   * A valid name stays as it is. In any other, Latin letters lose their accents, other letters and
   * symbols are spelled out, and the remaining punctuation becomes an underscore between words.
   */
  public static String of(String name) {
    if (VALID.matcher(name).matches()) {
      return name;
    }
    String plain =
        LATIN_ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD)).replaceAll("");
    String spelled =
        Normalizer.normalize(plain, Normalizer.Form.NFC)
            .codePoints()
            .mapToObj(AvroNames::spell)
            .collect(joining())
            .strip()
            .replaceAll(" +", "_");
    if (spelled.isEmpty()) {
      return name.codePoints().mapToObj(AvroNames::escape).collect(joining());
    }
    return Character.isDigit(spelled.charAt(0)) ? "_" + spelled : spelled;
  }

  private static String spell(int c) {
    return switch (c) {
      case 'ß' -> "ss";
      case '%' -> " pct ";
      case '#' -> " no ";
      case '+' -> " plus ";
      case '<' -> " lt ";
      case '>' -> " gt ";
      default -> {
        if (c < 0x80 && (c == '_' || Character.isLetterOrDigit(c))) {
          yield Character.toString(c);
        }
        yield carriesMeaning(c) ? escape(c) : " ";
      }
    };
  }

  private static boolean carriesMeaning(int c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.CURRENCY_SYMBOL
        || type == Character.OTHER_SYMBOL
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static String escape(int c) {
    return "u%04X".formatted(c);
  }
}
