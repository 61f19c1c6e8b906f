package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.wire.CellKind;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads 32 hex digits in any case, with or without hyphens and braces. */
final class UuidParser implements ValueParser {
  private static final String SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final int DIGITS = 32;
  private static final Mismatch NO_UUID = new Mismatch("a UUID");

  private final byte[] canonical = new byte[SHAPE.length()];

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    if (to - from > 2 && text[from] == '{' && text[to - 1] == '}') {
      from++;
      to--;
    }
    boolean hyphens = to - from == canonical.length;
    if (!hyphens && to - from != DIGITS) {
      return NO_UUID;
    }
    for (int i = 0; i < canonical.length; i++) {
      boolean gap = SHAPE.charAt(i) == '-';
      int c = gap && !hyphens ? '-' : Words.lowerCase(text[from++]);
      if (gap ? c != '-' : !HexFormat.isHexDigit(c)) {
        return NO_UUID;
      }
      canonical[i] = (byte) c;
    }
    out.writeBytes(canonical, 0, canonical.length);
    return null;
  }
}
