package dev.ferry.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads what {@link ByteWriter} wrote. It trusts its input: use it on Ferry's own bytes only. */
public final class ByteReader {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes;
  private int position;
  private int end;

  public ByteReader(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public ByteReader(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    position = offset;
    end = offset + length;
  }

  public void reset(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    position = offset;
    end = offset + length;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public void seek(int position) {
    this.position = position;
  }

  public void skip(int count) {
    position += count;
  }

  public boolean hasMore() {
    return position < end;
  }

  public byte readByte() {
    return bytes[position++];
  }

  public long readUnsigned() {
    byte next = bytes[position++];
    return next >= 0 ? next : readOnFrom(next);
  }

  private long readOnFrom(byte next) {
    long value = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = bytes[position++];
      value |= (long) (next & 0x7F) << shift;
    }
    return value;
  }

  public long readLong() {
    long zigzag = readUnsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** An Avro {@code int}, such as the length before bytes or a string. */
  public int readInt() {
    return (int) readLong();
  }

  /** Eight bytes, least significant first. */
  public static long fixedLongAt(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public long readFixedLong() {
    long value = fixedLongAt(bytes, position);
    position += Long.BYTES;
    return value;
  }

  public double readDouble() {
    return Double.longBitsToDouble(readFixedLong());
  }

  public String readString() {
    int length = readInt();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }
}
