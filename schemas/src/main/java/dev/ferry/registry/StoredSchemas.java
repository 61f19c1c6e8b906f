package dev.ferry.registry;

import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Reads schemas that a registry has already accepted. */
public final class StoredSchemas {
  private StoredSchemas() {}

  /** Judges neither names nor defaults: records may have been written with the schema as it is. */
  public static Schema parse(String text) {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(text);
  }
}
