package dev.ferry.intake.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.ferry.report.Diagnostic;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes diagnostics as a CSV file that a spreadsheet shows as it is. */
public final class ErrorsCsv implements Flushable {
  /** Without it, Excel reads the file in the computer's legacy code page. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  // A spreadsheet that expects semicolons starts a cell after each of them too.
  private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?= *[=+\\-@\\t\\r])");

  private final CsvWriter csv;

  /** Writes the header. The stream is the caller's to close, after {@link #flush}. */
  public ErrorsCsv(OutputStream out) throws IOException {
    Writer text = new OutputStreamWriter(out, UTF_8);
    text.write(BYTE_ORDER_MARK);
    csv = CsvWriter.builder().build(text);
    csv.writeRecord("part", "row", "line", "field", "value", "message", "code", "rule", "severity");
  }

  public void error(Diagnostic diagnostic) {
    write(diagnostic, "error");
  }

  public void warning(Diagnostic diagnostic) {
    write(diagnostic, "warning");
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }

  private void write(Diagnostic diagnostic, String severity) {
    csv.writeRecord(
        asText(diagnostic.part()),
        Objects.toString(diagnostic.row(), ""),
        Objects.toString(diagnostic.line(), ""),
        asText(diagnostic.field()),
        asText(diagnostic.value()),
        asText(diagnostic.message()),
        diagnostic.code().toString(),
        asText(diagnostic.rule()),
        severity);
  }

  private static String asText(@Nullable String cell) {
    return cell == null ? "" : FORMULA_START.matcher(cell).replaceAll("$1'");
  }
}
