package dev.ferry.feeds;

import java.util.List;
import java.util.UUID;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The Avro schemas of published rows. */
public final class OutputSchemas {
  /** The property of an Avro field that holds the name which the feed gives it. */
  private static final String NAME_PROPERTY = "ferry.name";

  /** The property of an Avro field that holds its {@link FieldType}. */
  private static final String TYPE_PROPERTY = "ferry.type";

  private OutputSchemas() {}

  public static Schema of(Feed feed, Table table) {
    String feedName = AvroNames.of(feed.name());
    // A fixed record name cannot be one of Avro's own, as a feed called "string" would be.
    String namespace =
        "ferry." + feedName + (table.name().isEmpty() ? "" : "." + AvroNames.of(table.name()));
    List<Schema.Field> fields = table.outputFields().stream().map(OutputSchemas::field).toList();
    return Schema.createRecord("Row", null, namespace, false, fields);
  }

  private static Schema.Field field(Field field) {
    String name = AvroNames.of(field.name());
    Schema.Field avro =
        field.required()
            ? new Schema.Field(name, typeOf(field))
            : new Schema.Field(
                name,
                Schema.createUnion(Schema.create(Schema.Type.NULL), typeOf(field)),
                null,
                Schema.Field.NULL_DEFAULT_VALUE);
    avro.addProp(NAME_PROPERTY, field.name());
    avro.addProp(TYPE_PROPERTY, field.type().toString());
    return avro;
  }

  private static Schema typeOf(Field field) {
    return switch (field.type()) {
      case STRING -> Schema.create(Schema.Type.STRING);
      case INTEGER -> Schema.create(Schema.Type.LONG);
      case NUMBER -> Schema.create(Schema.Type.DOUBLE);
      case DECIMAL ->
          LogicalTypes.decimal(field.precision(), field.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case DATETIME -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case YEAR -> Schema.create(Schema.Type.INT);
      case UUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
    };
  }
}
