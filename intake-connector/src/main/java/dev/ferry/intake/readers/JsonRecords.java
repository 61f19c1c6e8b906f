package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.ferry.report.Diagnostic;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunker;
import java.io.IOException;
import java.io.StringWriter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON records into the cells of one chunker's rows. Keys are labels, numbers keep their
 * exact text, objects and arrays stay JSON, and nulls are left out.
 */
public final class JsonRecords {
  /** Makes parsers that hold to Ferry's {@link Limits}. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.ROW_BYTES)
                  .build())
          .build();

  private final RawChunker out;
  private final BitSet columnsInRecord = new BitSet();

  public JsonRecords(RawChunker out) {
    this.out = out;
  }

  /**
   * Writes the record that starts at the parser's current token into the chunker's current row, and
   * leaves the parser on the record's last token. A value that is no object, or an object with a
   * repeated key, refuses the row.
   *
   * @throws JsonProcessingException if the JSON is broken; {@link #describe} puts that in words
   */
  public void writeCells(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      out.refuseRow("expected a record as a JSON object, received " + nameOf(parser));
      parser.skipChildren();
      return;
    }
    columnsInRecord.clear();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      int column = out.column(key);
      if (columnsInRecord.get(column)) {
        out.refuseRow("the record has the key " + Diagnostic.cut(key, 60) + " twice");
      }
      columnsInRecord.set(column);
      parser.nextToken();
      writeCell(column, parser);
    }
  }

  /** Writes the value that starts at the parser's current token as one cell, unless it is null. */
  public void writeCell(int column, JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case VALUE_STRING -> writeText(column, CellKind.TEXT, parser);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> writeText(column, CellKind.NUMBER, parser);
      case VALUE_TRUE, VALUE_FALSE -> writeText(column, CellKind.BOOLEAN, parser);
      case START_OBJECT, START_ARRAY -> writeNested(column, parser);
      default -> {}
    }
  }

  /** Says what is wrong without quoting the input, as Jackson's own messages do. */
  public static String describe(JsonProcessingException fault) {
    String original = String.valueOf(fault.getOriginalMessage());
    if (fault instanceof StreamConstraintsException) {
      return original.contains("nesting")
          ? "the JSON is nested deeper than the limit of " + Limits.NESTING + " levels"
          : "a JSON value or key is larger than the limit";
    } else if (fault instanceof JsonEOFException || original.startsWith("Unexpected end")) {
      return "the JSON ends before it is complete; it may be cut short";
    }
    String advice =
        original.startsWith("Non-standard token") ? "; JSON has no NaN or Infinity" : "";
    return "the text is not valid JSON" + placeOf(fault.getLocation()) + advice;
  }

  private static String placeOf(@Nullable JsonLocation at) {
    if (at == null || at.getColumnNr() <= 0) {
      return "";
    }
    return " near character "
        + at.getColumnNr()
        + (at.getLineNr() > 1 ? " of line " + at.getLineNr() : "");
  }

  private void writeText(int column, CellKind kind, JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    out.cell(column, kind, text, parser.getTextOffset(), parser.getTextLength());
  }

  private void writeNested(int column, JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        // Past the limit the chunker refuses the cell, so the rest need not be kept.
        if (text.getBuffer().length() <= Limits.CELL_BYTES) {
          copyToken(parser, copy);
        }
      } while (depth > 0);
    }
    out.cell(column, CellKind.NESTED, text.toString());
  }

  private static void copyToken(JsonParser parser, JsonGenerator copy) throws IOException {
    if (parser.currentToken().isNumeric()) {
      copy.writeNumber(parser.getText());
    } else {
      copy.copyCurrentEvent(parser);
    }
  }

  private static String nameOf(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_ARRAY -> "an array";
      case VALUE_STRING -> "a string";
      case VALUE_NULL -> "null";
      case VALUE_TRUE, VALUE_FALSE -> "a boolean";
      default -> "a number";
    };
  }
}
