package dev.ferry.intake.events;

import dev.ferry.json.Json;
import dev.ferry.registry.WireFormat;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import org.apache.avro.Schema;

/** Reads an Avro event by its field names, whatever schema it was written with. */
final class AvroEvents {
  private final AvroValues in;
  private final Event event;
  private final RowBuffer rows;

  private AvroEvents(byte[] value, Event event, RowBuffer rows) {
    in = new AvroValues(value, WireFormat.PREFIX_BYTES);
    this.event = event;
    this.rows = rows;
  }

  /** Reads a value in Confluent's wire format. */
  static void read(byte[] value, Schema schema, Event event, RowBuffer rows) {
    boolean fits;
    try {
      fits = new AvroEvents(value, event, rows).readEvent(schema);
    } catch (BadEvent e) {
      throw e;
    } catch (RuntimeException _) {
      // Any index or length in the body may be wrong, and no event may stop the intake.
      fits = false;
    }
    if (!fits) {
      throw new BadEvent("the Avro body does not fit schema " + WireFormat.schemaId(value));
    }
  }

  private boolean readEvent(Schema declared) {
    Schema schema = in.begin(declared);
    if (!isObject(schema)) {
      throw new BadEvent("the event is not an Avro record");
    }
    in.forEachMember(schema, this::readKey);
    return in.isAtEnd();
  }

  private void readKey(String name, Schema schema) {
    Event.Key key = Event.Key.named(name);
    if (key == null || key == Event.Key.COLUMNS) {
      var _ = AvroAsJson.read(in, schema);
      return;
    }
    event.found(key);
    Schema.Type type = schema.getType();
    boolean whole = type == Schema.Type.INT || type == Schema.Type.LONG;
    switch (key) {
      case SEQ -> {
        key.require(whole);
        event.setSeq(in.wholeNumber());
      }
      case ROW -> {
        key.require(isObject(schema));
        readRow(schema);
      }
      case ROWS -> {
        key.require(type == Schema.Type.ARRAY);
        in.forEachItem(() -> readRow(in.begin(schema.getElementType())));
      }
      case MANIFEST -> {
        key.require(isObject(schema));
        event.setManifest(AvroAsJson.read(in, schema));
      }
      default -> {
        key.require(whole || type == Schema.Type.STRING || type == Schema.Type.ENUM);
        event.setName(key, type == Schema.Type.STRING ? in.string() : in.scalar(schema).text());
      }
    }
  }

  private void readRow(Schema schema) {
    if (!isObject(schema)) {
      throw new BadEvent("a row must be an Avro record or map");
    }
    rows.beginRow();
    in.forEachMember(schema, this::readCell);
    rows.endRow();
  }

  private void readCell(String name, Schema schema) {
    RawChunker cells = rows.cells();
    int column = cells.column(name);
    switch (schema.getType()) {
      case STRING -> in.stringTo(cells, column);
      case RECORD, MAP, ARRAY -> {
        byte[] json = Json.write(AvroAsJson.read(in, schema));
        cells.cell(column, CellKind.NESTED, json, 0, json.length);
      }
      default -> {
        AvroScalar scalar = in.scalar(schema);
        in.spend(scalar.text().length());
        cells.cell(column, scalar.kind(), scalar.text());
      }
    }
  }

  private static boolean isObject(Schema schema) {
    return schema.getType() == Schema.Type.RECORD || schema.getType() == Schema.Type.MAP;
  }
}
