package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.report.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, without a byte order mark or a final Ctrl-Z. Unlike an InputStreamReader it hands
 * over all the text before a fault and only then fails, so that the fault is found on its own row.
 */
final class TextInput extends Reader {
  private static final int BUFFER_SIZE = 64 << 10;
  private static final int SLICE_SIZE = 256;
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final char END_OF_FILE_MARK = 0x1A;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
  private boolean bytesEnded;
  private boolean ended;
  private @Nullable IOException failure;

  TextInput(InputStream in, Charset encoding) {
    this.in = in;
    decoder = encoding.newDecoder();
    refill();
    while (chars.hasRemaining() && chars.charAt(0) == BYTE_ORDER_MARK) {
      chars.get();
    }
  }

  /** The start of the text, which is still to be read. */
  String head() {
    return chars.toString();
  }

  /** Fails now if a fault has been seen ahead. */
  void requireSound() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (!ended && chars.remaining() <= 1) {
      refill();
    }
    if (!chars.hasRemaining()) {
      requireSound();
      return -1;
    }
    // The last character waits until it is known whether it ends the file.
    int count = Math.min(length, chars.remaining() - (ended ? 0 : 1));
    chars.get(into, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void refill() {
    chars.compact();
    try {
      decode();
    } catch (IOException e) {
      failure = e;
      ended = true;
    }
    chars.flip();
    if (ended && chars.hasRemaining() && chars.get(chars.limit() - 1) == END_OF_FILE_MARK) {
      chars.limit(chars.limit() - 1);
    }
  }

  private void decode() throws IOException {
    CoderResult result = decodeInSlices();
    while (result.isUnderflow() && !bytesEnded) {
      bytes.compact();
      int read = in.read(bytes.array(), bytes.position(), bytes.remaining());
      bytesEnded = read < 0;
      bytes.position(bytes.position() + Math.max(read, 0)).flip();
      result = decodeInSlices();
    }
    if (result.isError()) {
      throw new ReadFault(
          Code.ENCODING,
          "found bytes that are not "
              + decoder.charset()
              + "; set read.encoding to the file's encoding"
              + (decoder.charset().equals(UTF_8) ? ", such as windows-1252" : ""));
    }
    ended = result.isUnderflow();
  }

  /** The JDK copies ASCII in bulk, but only in a call that meets no other character. */
  private CoderResult decodeInSlices() {
    CoderResult result;
    do {
      chars.limit(Math.min(chars.position() + SLICE_SIZE, chars.capacity()));
      result = decoder.decode(bytes, chars, bytesEnded);
    } while (result.isOverflow() && chars.limit() < chars.capacity());
    return result;
  }
}
