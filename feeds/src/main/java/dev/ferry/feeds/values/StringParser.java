package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.wire.CellKind;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Copies text, with its accents composed (NFC). */
final class StringParser implements ValueParser {
  // PostgreSQL cannot store it, so a run that held one could be accepted but never applied.
  private static final Mismatch HAS_NUL = new Mismatch("text", "it holds a NUL character");

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    boolean composed = true;
    for (int at = Utf8.skipAscii(text, from, to); at < to; at += Utf8.widthAt(text, at)) {
      if (text[at] == 0) {
        return HAS_NUL;
      }
      composed &= isInert(Utf8.codePointAt(text, at));
    }
    if (composed) {
      out.writeBytes(text, from, to - from);
    } else {
      String decoded = new String(text, from, to - from, UTF_8);
      out.writeString(Normalizer.normalize(decoded, Normalizer.Form.NFC));
    }
    return null;
  }

  /**
   * True for the letters and punctuation of widely used scripts that NFC neither replaces, moves
   * nor joins to the character before. Any other character is left to the JDK.
   */
  static boolean isInert(int c) {
    return c < 0x300 // Latin
        || (c >= 0x388 && c <= 0x482) // Greek, Cyrillic
        || (c >= 0x5D0 && c <= 0x60F) // Hebrew
        || (c >= 0x61B && c <= 0x64A) // Arabic
        || (c >= 0x1E00 && c <= 0x1EFF) // Vietnamese
        || (c >= 0x2002 && c <= 0x20CF) // Punctuation, currencies
        || (c >= 0x3000 && c <= 0x3029) // CJK punctuation
        || (c >= 0x3030 && c <= 0x3098) // Hiragana
        || (c >= 0x309B && c <= 0x9FFF) // Katakana, Han
        || (c >= 0xAC00 && c <= 0xD7A3) // Hangul
        || (c >= 0xFF00 && c <= 0xFFEF) // Full-width forms
        || (c >= 0x1F300 && c <= 0x1FAFF); // Emoji
  }
}
