package dev.ferry.intake.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.wire.Limits;
import java.math.BigDecimal;
import org.apache.avro.Schema;

/** Renders an Avro value as JSON, with its logical types spelled out and its nulls left out. */
final class AvroAsJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final AvroValues in;
  private long size;

  private AvroAsJson(AvroValues in) {
    this.in = in;
  }

  /** Reads a value that has been {@linkplain AvroValues#begin begun}. */
  static JsonNode read(AvroValues in, Schema schema) {
    return new AvroAsJson(in).node(schema, 0);
  }

  private JsonNode node(Schema schema, int depth) {
    if (depth > Limits.NESTING) {
      throw new BadEvent("an Avro value is nested more than " + Limits.NESTING + " deep");
    }
    grow(8);
    return switch (schema.getType()) {
      case NULL -> NODES.nullNode();
      case STRING -> NODES.textNode(in.string());
      case ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        in.forEachItem(() -> array.add(node(in.begin(schema.getElementType()), depth + 1)));
        yield array;
      }
      case RECORD, MAP -> {
        ObjectNode object = NODES.objectNode();
        in.forEachMember(
            schema,
            (name, value) -> {
              grow(name.length());
              object.set(name, node(value, depth + 1));
            });
        yield object;
      }
      default -> node(in.scalar(schema));
    };
  }

  private JsonNode node(AvroScalar scalar) {
    grow(scalar.text().length());
    return switch (scalar.kind()) {
      case NUMBER -> DecimalNode.valueOf(new BigDecimal(scalar.text()));
      case BOOLEAN -> NODES.booleanNode(Boolean.parseBoolean(scalar.text()));
      case ERROR -> NODES.nullNode();
      default -> NODES.textNode(scalar.text());
    };
  }

  /** Counts what the event's own size does not bound, such as the names in its schema. */
  private void grow(int bytes) {
    in.spend(bytes);
    size += bytes;
    if (size > Limits.ROW_BYTES) {
      throw new BadEvent("a nested Avro value is larger than " + (Limits.ROW_BYTES >> 20) + " MiB");
    }
  }
}
