package dev.ferry.intake.errors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorsCsvTest {
  private static final Diagnostic FAULT = Diagnostic.of(Step.NORMALIZE, Code.TYPE, "no \"good\"");

  @Test
  void startsWithAByteOrderMarkAndLeavesUnknownPlacesEmpty() throws IOException {
    assertThat(csv(FAULT.inPart("é.csv").atRow(3, 0).inField("n").withValue("1,5")))
        .isEqualTo(
            "\uFEFFpart,row,line,field,value,message,code,rule,severity\r\n"
                + "é.csv,3,,n,\"1,5\",\"no \"\"good\"\"\",type,,error\r\n");
  }

  @Test
  void noCellCanBecomeAFormula() throws IOException {
    for (String text : List.of("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1")) {
      List<String> cells = cells(FAULT.inPart(text).inField(text).withValue(text));
      assertThat(List.of(cells.getFirst(), cells.get(3), cells.get(4))).containsOnly("'" + text);
    }
    assertThat(cells(FAULT.withValue("a;=1; b-c")).get(4)).isEqualTo("a;'=1; b-c");
  }

  private static List<String> cells(Diagnostic diagnostic) throws IOException {
    try (var reader = CsvReader.builder().ofCsvRecord(csv(diagnostic))) {
      return reader.stream().toList().get(1).getFields();
    }
  }

  private static String csv(Diagnostic diagnostic) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ErrorsCsv csv = new ErrorsCsv(out);
    csv.error(diagnostic);
    csv.flush();
    return out.toString(UTF_8);
  }
}
