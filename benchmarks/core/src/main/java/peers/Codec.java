package peers;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/**
 * A 5-byte header (magic 0, schema id 1) and Avro binary, written field by field as generated
 * classes do.
 */
final class Codec {
  static final byte[] HEADER = {0, 0, 0, 0, 1};
  static final String SCHEMA =
      """
      {"type": "record", "name": "Order", "fields": [
        {"name": "order_id", "type": "string"},
        {"name": "customer_id", "type": "long"},
        {"name": "sku", "type": "string"},
        {"name": "description", "type": "string"},
        {"name": "quantity", "type": "int"},
        {"name": "unit_price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}},
        {"name": "currency", "type": "string"},
        {"name": "status", "type": "string"},
        {"name": "order_date", "type": {"type": "int", "logicalType": "date"}},
        {"name": "updated_at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
        {"name": "email", "type": ["null", "string"]},
        {"name": "gift", "type": "boolean"}]}\
      """;

  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(buffer, null);
  private BinaryDecoder in;

  byte[] encode(Order order) {
    try {
      out.writeFixed(HEADER);
      out.writeString(order.id);
      out.writeLong(order.customer);
      out.writeString(order.sku);
      out.writeString(order.description);
      out.writeInt(order.quantity);
      out.writeBytes(BigInteger.valueOf(order.cents).toByteArray());
      out.writeString(order.currency);
      out.writeString(order.status);
      out.writeInt(order.epochDay);
      out.writeLong(order.updatedMillis);
      out.writeIndex(order.email.isEmpty() ? 0 : 1);
      if (!order.email.isEmpty()) out.writeString(order.email);
      out.writeBoolean(order.gift);
      return drain();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Order decode(byte[] bytes, Order order) {
    in = DecoderFactory.get().binaryDecoder(bytes, HEADER.length, bytes.length - HEADER.length, in);
    try {
      order.id = in.readString();
      order.customer = in.readLong();
      order.sku = in.readString();
      order.description = in.readString();
      order.quantity = in.readInt();
      order.cents = new BigInteger(in.readBytes(null).array()).longValueExact();
      order.currency = in.readString();
      order.status = in.readString();
      order.epochDay = in.readInt();
      order.updatedMillis = in.readLong();
      order.email = in.readIndex() == 0 ? "" : in.readString();
      order.gift = in.readBoolean();
      return order;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An untyped row: 12 Avro strings. */
  byte[] encodeRaw(String[] fields) {
    try {
      for (String field : fields) out.writeString(field);
      return drain();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String[] decodeRaw(byte[] bytes) {
    in = DecoderFactory.get().binaryDecoder(bytes, in);
    try {
      String[] fields = new String[12];
      for (int i = 0; i < fields.length; i++) fields[i] = in.readString();
      return fields;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] drain() throws IOException {
    out.flush();
    byte[] bytes = buffer.toByteArray();
    buffer.reset();
    return bytes;
  }
}
