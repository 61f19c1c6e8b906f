package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import dev.ferry.intake.init.FeedDraft.FieldDraft;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks each column's type and settings, with what the other columns show of the supplier. */
final class TypeChoice {
  private static final Pattern MONEY =
      Pattern.compile(
          "(?i)price|amount|cost|salary|revenue|balance|preis|betrag|prix|montant|precio|[$€£]"
              + "|(?<![a-z])(fee|tax|vat|eur|usd|gbp|chf)(?![a-z])");
  private static final int CENTS = 2;
  private static final int LONG_DIGITS = 18;
  private static final int DOUBLE_DIGITS = 17;
  private static final int WIDE_PRECISION = 38;

  private final Dialogue dialogue;

  /** A convention for each column that fits no other, and for each answer. */
  private final List<Convention> shown = new ArrayList<>();

  TypeChoice(Collection<ColumnProfile> columns, Dialogue dialogue) {
    this.dialogue = dialogue;
    for (ColumnProfile column : columns) {
      List<Convention> open = conventions(column.readings());
      if (open.size() == 1) {
        shown.addAll(open);
      }
    }
  }

  /** Narrows a string field to the type and spelling that its column shows. */
  FieldDraft draft(ObjectNode field, ColumnProfile column) {
    String name = field.path("name").asText();
    List<Candidate> readings = column.readings();
    if (readings.isEmpty()) {
      String why = column.holdsCodes() ? "a code: as a number it would lose a leading 0 or +" : "";
      return new FieldDraft(field, column.isEmpty() ? "the sample has no value for it" : why);
    }
    Candidate reading = choose(name, readings);
    if (reading == null) {
      String doubt =
          readings.getFirst().type().isNumeric()
              ? "a point or comma may start the fraction or group thousands; set"
                  + " the type, and decimalChar or groupChar"
              : "the day or the month may come first; set the type, and a format"
                  + " such as \""
                  + readings.getFirst().spelling().format()
                  + '"';
      return leftAsText(field, doubt);
    }
    if (isOddOneOut(readings)) {
      return leftAsText(
          field,
          "other columns start a fraction with another character; if it is a number and no list"
              + " or code, set the type and decimalChar");
    }
    if (reading.type() == FieldType.DECIMAL && !typeNumber(field, name, reading, column)) {
      return new FieldDraft(field, "a code: it has too many digits for an integer");
    } else if (reading.type() != FieldType.DECIMAL) {
      field.put("type", reading.type().toString());
    }
    spell(field, reading.spelling(), column.nullWords());
    boolean instant = reading.type() == FieldType.DATETIME;
    return new FieldDraft(field, instant ? "UTC where it has no offset, unless zone is set" : "");
  }

  private FieldDraft leftAsText(ObjectNode field, String doubt) {
    String remark = "left as text, as " + doubt;
    dialogue.warn(field.path("name").asText() + " is " + remark);
    return new FieldDraft(field, remark);
  }

  private @Nullable Candidate choose(String name, List<Candidate> readings) {
    if (readings.stream().allMatch(readings.getFirst()::agreesWith)) {
      // Whole numbers fit any convention, and dates such as 01/01 too; later values may not.
      boolean numeric = readings.getFirst().type().isNumeric();
      if (numeric || conventions(readings).size() == 1) {
        return readings.getFirst();
      }
    }
    List<Convention> open = conventions(readings);
    List<Convention> likely = open.stream().filter(shown::contains).toList();
    if (likely.size() != 1) {
      List<String> meanings = open.stream().map(Convention::meaning).toList();
      OptionalInt answer = dialogue.ask("How is " + name + " written?", meanings);
      if (answer.isEmpty()) {
        return null;
      }
      likely = List.of(open.get(answer.getAsInt()));
      shown.addAll(likely);
    }
    Convention chosen = likely.getFirst();
    return readings.stream().filter(each -> each.convention() == chosen).findFirst().orElseThrow();
  }

  /** Among columns that write 1.5, one that has 2,4 is as likely a list as a number. */
  private boolean isOddOneOut(List<Candidate> readings) {
    int points = Collections.frequency(shown, Convention.DECIMAL_POINT);
    int commas = Collections.frequency(shown, Convention.DECIMAL_COMMA);
    List<Convention> fitting = conventions(readings);
    return (fitting.equals(List.of(Convention.DECIMAL_COMMA)) && commas <= points)
        || (fitting.equals(List.of(Convention.DECIMAL_POINT)) && points <= commas);
  }

  private static List<Convention> conventions(List<Candidate> readings) {
    boolean needsNone = !readings.isEmpty() && readings.getFirst().convention() == Convention.NONE;
    return needsNone
        ? List.of(Convention.NONE)
        : readings.stream().map(Candidate::convention).distinct().toList();
  }

  /** False if the digits are better left as text. */
  private static boolean typeNumber(
      ObjectNode field, String name, Candidate reading, ColumnProfile column) {
    int scale = reading.scale();
    int digits = column.digits();
    boolean amount = MONEY.matcher(name).find() || scale == CENTS;
    if (reading.sawExponent() || (scale > 0 && !amount && digits <= DOUBLE_DIGITS)) {
      field.put("type", "number");
    } else if (scale > 0 || amount) {
      int places = Math.max(scale, CENTS);
      int precision = digits + places <= LONG_DIGITS ? LONG_DIGITS : WIDE_PRECISION;
      field.put("type", "decimal");
      field.put("precision", digits + places <= precision ? precision : 2 * WIDE_PRECISION);
      field.put("scale", places);
    } else if (digits <= LONG_DIGITS) {
      field.put("type", "integer");
    } else {
      return false;
    }
    return true;
  }

  private static void spell(ObjectNode field, Spelling spelling, Set<String> nullWords) {
    if (spelling.format() != null) {
      field.put("format", spelling.format());
    }
    if (spelling.decimalChar() != null) {
      field.put("decimalChar", spelling.decimalChar().toString());
    }
    if (spelling.groupChar() != null) {
      field.put("groupChar", spelling.groupChar().toString());
    }
    if (!nullWords.isEmpty()) {
      nullWords.forEach(field.putArray("missingValues").add("")::add);
    }
  }
}
