package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.report.Code;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Knows files by their first bytes. */
final class Signatures {
  private static final int PEEKED_BYTES = 512;
  private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";

  private record Unsupported(Pattern start, String what) {
    Unsupported(String start, String what) {
      this(Pattern.compile(start, Pattern.DOTALL), what);
    }
  }

  private static final List<Unsupported> UNSUPPORTED =
      List.of(
          new Unsupported(
              "\\xD0\\xCF\\x11\\xE0", "an old Excel workbook (.xls) or one with a password"),
          new Unsupported("%PDF-", "a PDF document"),
          new Unsupported("PAR1[\\x00-\\x08\\x15]", "a Parquet file"),
          new Unsupported("Obj\\x01", "an Avro container file"),
          new Unsupported("SQLite format 3\\x00", "an SQLite database"),
          new Unsupported("BZh[1-9]1AY&SY", "compressed with bzip2"),
          new Unsupported("\\xFD7zXZ", "compressed with xz"),
          new Unsupported("\\x28\\xB5\\x2F\\xFD", "compressed with Zstandard"),
          new Unsupported("7z\\xBC\\xAF", "a 7z archive"),
          new Unsupported("Rar!\\x1A", "a RAR archive"),
          new Unsupported(".{257}ustar[\\x00 ]", "a tar archive"),
          new Unsupported("\\x1F\\x8B|PK\\x03\\x04", "an archive or a workbook inside gzip"),
          new Unsupported(
              "(?i)(\\xEF\\xBB\\xBF)?\\s*<(\\?xml|!doctype|html|table)", "XML or a web page"));

  private Signatures() {}

  /** The first bytes, a character for each, which stay in the stream. */
  static String peek(InputStream in) throws IOException {
    in.mark(PEEKED_BYTES);
    byte[] start = in.readNBytes(PEEKED_BYTES);
    in.reset();
    return new String(start, StandardCharsets.ISO_8859_1);
  }

  static boolean isGzip(String start) {
    return start.startsWith("\u001F\u008B");
  }

  static boolean isZip(String start) {
    return start.startsWith("PK\3\4") || start.startsWith("PK\5\6");
  }

  /** Refuses what plainly is not text in this encoding, and says what it is. */
  static void requireText(String start, Charset encoding) throws ReadFault {
    for (Unsupported format : UNSUPPORTED) {
      if (format.start().matcher(start).lookingAt()) {
        throw unsupported(format.what());
      }
    }
    if (encoding.name().contains("UTF-16") || encoding.name().contains("UTF-32")) {
      return;
    }
    if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
      throw markedAs(start.startsWith("\0\0", 2) ? "UTF-32" : "UTF-16", encoding);
    } else if (start.startsWith(UTF_8_MARK) && !encoding.equals(UTF_8)) {
      throw markedAs("UTF-8", encoding);
    } else if (start.lines().limit(1).anyMatch(line -> line.contains("\0"))) {
      throw new ReadFault(
          Code.ENCODING,
          "the file is not "
              + encoding
              + " text, as its first line has zero bytes; if it is UTF-16, set read.encoding to"
              + " UTF-16LE or UTF-16BE");
    }
  }

  static ReadFault unsupported(String what) {
    return ReadFault.malformed(
        "the file is " + what + "; Ferry reads delimited text, .xlsx, JSON and JSON Lines");
  }

  private static ReadFault markedAs(String marked, Charset expected) {
    return new ReadFault(
        Code.ENCODING,
        "the file starts with the byte order mark of %s, but the feed's encoding is %s; set read.encoding to %s"
            .formatted(marked, expected, marked));
  }
}
