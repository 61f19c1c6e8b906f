package dev.ferry.intake.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteReader;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;

/**
 * Reads the values of one Avro body that nobody vouches for. Unlike Avro's own readers, it never
 * allocates or loops by a length that the bytes merely claim.
 */
final class AvroValues {
  /** Nulls, empty records and the names in a schema take no bytes, but do take work. */
  private static final int MAX_WORK_PER_BYTE = 200;

  private final ByteReader in;
  private final int end;
  private long workLeft;

  AvroValues(byte[] bytes, int offset) {
    in = new ByteReader(bytes, offset, bytes.length - offset);
    end = bytes.length;
    workLeft = (long) MAX_WORK_PER_BYTE * bytes.length;
  }

  /** Starts the next value and gives its schema, which is never a union. */
  Schema begin(Schema schema) {
    spend(1);
    return schema.isUnion() ? schema.getTypes().get(Math.toIntExact(in.readLong())) : schema;
  }

  /** Counts work, in values read or characters made, against the size of the body. */
  void spend(int work) {
    workLeft -= work;
    if (workLeft < 0) {
      throw new BadEvent("the Avro body claims far more than its size allows");
    }
  }

  /** Calls {@code item} for each item of an array or entry of a map. */
  void forEachItem(Runnable item) {
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong(); // A negative count is followed by the block's size.
      }
      for (long left = Math.absExact(count); left > 0; left--) {
        item.run();
      }
    }
  }

  long wholeNumber() {
    return in.readLong();
  }

  String string() {
    try {
      return UTF_8.newDecoder().decode(slice(in.readLong())).toString();
    } catch (CharacterCodingException _) {
      throw new BadEvent("an Avro string is not UTF-8");
    }
  }

  /** Makes the next string a cell; ASCII goes straight from the event's bytes. */
  void stringTo(RawChunker cells, int column) {
    int start = in.position();
    int length = skip(in.readLong());
    int offset = in.position() - length;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= in.array()[offset + i];
    }
    if (seen >= 0) {
      cells.cell(column, CellKind.TEXT, in.array(), offset, length);
    } else {
      in.seek(start);
      cells.cell(column, CellKind.TEXT, string());
    }
  }

  AvroScalar scalar(Schema schema) {
    return switch (schema.getType()) {
      case BOOLEAN -> new AvroScalar(CellKind.BOOLEAN, Boolean.toString(in.readByte() != 0));
      case INT, LONG -> AvroScalar.ofWhole(in.readLong(), schema.getLogicalType());
      case FLOAT -> {
        float value = slice(Float.BYTES).order(ByteOrder.LITTLE_ENDIAN).getFloat();
        yield AvroScalar.ofFloating(Float.isFinite(value), Float.toString(value));
      }
      case DOUBLE -> {
        double value = in.readDouble();
        yield AvroScalar.ofFloating(Double.isFinite(value), Double.toString(value));
      }
      case ENUM ->
          new AvroScalar(
              CellKind.TEXT, schema.getEnumSymbols().get(Math.toIntExact(in.readLong())));
      case FIXED -> AvroScalar.ofBinary(slice(schema.getFixedSize()), schema.getLogicalType());
      case BYTES -> AvroScalar.ofBinary(slice(in.readLong()), schema.getLogicalType());
      default -> throw new IllegalArgumentException(schema.getType() + " is not a scalar");
    };
  }

  /**
   * Gives {@code member} the name and the schema of each field of a record or entry of a map that
   * is not null. It must read the value.
   */
  void forEachMember(Schema schema, BiConsumer<String, Schema> member) {
    if (schema.getType() == Schema.Type.MAP) {
      forEachItem(() -> beginMember(string(), schema.getValueType(), member));
    } else {
      for (Schema.Field field : schema.getFields()) {
        beginMember(field.name(), field.schema(), member);
      }
    }
  }

  private void beginMember(String name, Schema declared, BiConsumer<String, Schema> member) {
    Schema value = begin(declared);
    if (value.getType() != Schema.Type.NULL) {
      member.accept(name, value);
    }
  }

  boolean isAtEnd() {
    return !in.hasMore();
  }

  private int skip(long length) {
    if (length < 0 || length > end - in.position()) {
      throw new IndexOutOfBoundsException();
    }
    in.skip((int) length);
    return (int) length;
  }

  private ByteBuffer slice(long claimed) {
    int length = skip(claimed);
    return ByteBuffer.wrap(in.array(), in.position() - length, length);
  }
}
