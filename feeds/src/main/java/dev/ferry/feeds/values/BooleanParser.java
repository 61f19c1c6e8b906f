package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the field's {@code trueValues} and {@code falseValues}, or the usual words in any case. */
final class BooleanParser implements ValueParser {
  private static final Words CANONICAL = new Words("false", "true");
  private static final Words USUAL_TRUE = new Words("true", "1", "yes", "t", "y");
  private static final Words USUAL_FALSE = new Words("false", "0", "no", "f", "n");

  private final TextTable<Boolean> listed;
  private final boolean usualTrue;
  private final boolean usualFalse;
  private final Mismatch unknown;

  BooleanParser(Spelling spelling) {
    Map<String, Boolean> words = new HashMap<>();
    spelling.trueValues().forEach(word -> words.put(word, true));
    spelling.falseValues().forEach(word -> words.put(word, false));
    listed = new TextTable<>(words);
    usualTrue = spelling.trueValues().isEmpty();
    usualFalse = spelling.falseValues().isEmpty();
    unknown =
        new Mismatch(
            (usualTrue ? "true" : String.join(", ", spelling.trueValues()))
                + " or "
                + (usualFalse ? "false" : String.join(", ", spelling.falseValues())),
            "list other spellings in trueValues and falseValues");
  }

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    int truth =
        kind == CellKind.BOOLEAN ? CANONICAL.indexOf(text, from, to) : truthOf(text, from, to);
    if (truth == Words.NONE) {
      return unknown;
    }
    out.writeByte(truth);
    return null;
  }

  private int truthOf(byte[] text, int from, int to) {
    Boolean known = listed.get(text, from, to);
    if (known != null) {
      return known ? 1 : 0;
    }
    if (usualFalse && USUAL_FALSE.indexOf(text, from, to) != Words.NONE) {
      return 0;
    }
    return usualTrue && USUAL_TRUE.indexOf(text, from, to) != Words.NONE ? 1 : Words.NONE;
  }
}
