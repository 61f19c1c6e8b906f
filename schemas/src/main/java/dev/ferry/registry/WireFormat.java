package dev.ferry.registry;

import java.nio.ByteBuffer;

/** Confluent's framing of an Avro value: a zero byte, the schema ID in four bytes, the body. */
public final class WireFormat {
  public static final int PREFIX_BYTES = 5;

  private WireFormat() {}

  public static byte[] frame(int schemaId, byte[] avro, int offset, int length) {
    byte[] value = new byte[PREFIX_BYTES + length];
    ByteBuffer.wrap(value).putInt(1, schemaId);
    System.arraycopy(avro, offset, value, PREFIX_BYTES, length);
    return value;
  }

  public static boolean isFramed(byte[] value) {
    return value.length >= PREFIX_BYTES && value[0] == 0;
  }

  public static int schemaId(byte[] value) {
    return ByteBuffer.wrap(value).getInt(1);
  }
}
