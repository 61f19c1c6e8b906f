package dev.ferry.client;

import dev.ferry.registry.SchemaRegistry;
import dev.ferry.registry.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;

/** Decodes published rows with the schemas that they name. Thread-safe. */
final class RowDecoder {
  private final SchemaRegistry registry;
  private final GenericData model = new GenericData();
  private final Map<Integer, GenericDatumReader<GenericRecord>> readers = new ConcurrentHashMap<>();

  RowDecoder(SchemaRegistry registry) {
    this.registry = registry;
    model.addLogicalTypeConversion(new Conversions.DecimalConversion());
    model.addLogicalTypeConversion(new Conversions.UUIDConversion());
    model.addLogicalTypeConversion(new TimeConversions.DateConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimeMicrosConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
  }

  Schema schemaOf(byte[] framed) {
    return readerOf(framed).getSchema();
  }

  GenericRecord decode(byte[] framed) {
    int length = framed.length - WireFormat.PREFIX_BYTES;
    var avro = DecoderFactory.get().binaryDecoder(framed, WireFormat.PREFIX_BYTES, length, null);
    try {
      return readerOf(framed).read(null, avro);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private GenericDatumReader<GenericRecord> readerOf(byte[] framed) {
    return readers.computeIfAbsent(WireFormat.schemaId(framed), this::newReader);
  }

  private GenericDatumReader<GenericRecord> newReader(int id) {
    Schema schema =
        registry
            .schema(id)
            .orElseThrow(() ->
                new IllegalStateException(
                    "the registry has no schema " + id + "; is it the pipeline's registry?"));
    return new GenericDatumReader<>(schema, schema, model);
  }
}
