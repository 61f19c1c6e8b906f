package dev.ferry.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array that is written with Avro's encodings, plus unsigned varints. */
public final class ByteWriter {
  private static final int MAX_VARINT = 10;

  private byte[] bytes;
  private int size;

  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Drops what was written after the first {@code size} bytes, or takes in bytes put there. */
  public void resize(int size) {
    this.size = size;
  }

  public void clear() {
    size = 0;
  }

  /** Makes room for {@code count} more bytes and returns the backing array. */
  public byte[] reserve(int count) {
    if (bytes.length - size < count) {
      grow(count);
    }
    return bytes;
  }

  private void grow(int count) {
    bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + count));
  }

  public void writeByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  public void writeUnsigned(long value) {
    // Small enough to be inlined wherever a tag or a length is written.
    if (value >>> 7 == 0) {
      writeByte((int) value);
    } else {
      writeSeveralBytes(value);
    }
  }

  private void writeSeveralBytes(long value) {
    byte[] out = reserve(MAX_VARINT);
    int at = size;
    while ((value & ~0x7FL) != 0) {
      out[at++] = (byte) (value | 0x80);
      value >>>= 7;
    }
    out[at++] = (byte) value;
    size = at;
  }

  /** An Avro {@code int} or {@code long}. */
  public void writeLong(long value) {
    writeUnsigned((value << 1) ^ (value >> 63));
  }

  /** Eight bytes, least significant first. */
  public void writeFixedLong(long value) {
    ByteReader.LONGS.set(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  public void writeDouble(double value) {
    writeFixedLong(Double.doubleToRawLongBits(value));
  }

  /** Bytes with no length before them. */
  public void writeRaw(byte[] source, int offset, int length) {
    System.arraycopy(source, offset, reserve(length), size, length);
    size += length;
  }

  public void writeRaw(byte[] source) {
    writeRaw(source, 0, source.length);
  }

  /** Avro {@code bytes}, or an Avro {@code string} given as UTF-8. */
  public void writeBytes(byte[] source, int offset, int length) {
    writeLong(length);
    writeRaw(source, offset, length);
  }

  public void writeBytes(ByteWriter source) {
    writeBytes(source.bytes, 0, source.size);
  }

  public void writeString(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    writeBytes(utf8, 0, utf8.length);
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }
}
