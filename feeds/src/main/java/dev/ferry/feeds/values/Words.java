package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;

/** A few lower-case ASCII words, which are found in any case. */
final class Words {
  static final int NONE = -1;

  private final byte[][] words;

  Words(String... words) {
    this.words = Arrays.stream(words).map(word -> word.getBytes(US_ASCII)).toArray(byte[][]::new);
  }

  int indexOf(byte[] text, int from, int to) {
    for (int i = 0; i < words.length; i++) {
      if (words[i].length == to - from && matches(words[i], text, from)) {
        return i;
      }
    }
    return NONE;
  }

  static int lowerCase(int c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }

  private static boolean matches(byte[] word, byte[] text, int from) {
    for (int i = 0; i < word.length; i++) {
      if (lowerCase(text[from + i]) != word[i]) {
        return false;
      }
    }
    return true;
  }
}
