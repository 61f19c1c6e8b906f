package dev.ferry.intake.readers;

import static dev.ferry.intake.readers.Outcome.PEOPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class PackedFileTest {
  static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String member : members) {
      try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }

  @Test
  void readsEveryMemberWhateverTheName() throws IOException {
    assertThat(Outcome.of(PEOPLE, "a.csv", gzip("id,full_name\n1,a\n", "2,b\n")).values())
        .hasSize(2);
  }

  @Test
  void refusesAFileThatIsCutAnywhere() throws IOException {
    byte[] whole = gzip("id,full_name\n1,a\n2,b\n");
    for (int length = 2; length < whole.length; length++) {
      assertThat(Outcome.of(PEOPLE, "a.gz", Arrays.copyOf(whole, length)).fault())
          .contains("cut short");
    }
  }

  @Test
  void stopsAtTheLimitOfUnpackedBytes() throws IOException {
    byte[] packed = gzip("id,full_name\n" + "1,a\n".repeat(100_000));
    assertThat(Outcome.of(PEOPLE, "a.gz", packed, 200_000).fault())
        .contains("200000 bytes", "[capacity]");
  }

  @Test
  void stopsABombWhateverThatLimit() throws IOException {
    String blankRows = (" ".repeat(9999) + "\n").repeat(2000);
    assertThat(Outcome.of(PEOPLE, "a.gz", gzip("id,full_name\n", blankRows)).fault())
        .contains("200 times its size");
  }

  @Test
  void saysWhatAnUnsupportedFileIs() {
    Map.of(
            "\u00D0\u00CF\u0011\u00E0\u00A1", ".xls",
            "%PDF-1.7", "PDF",
            "PAR1\u0015\u0004", "Parquet",
            "<!DOCTYPE html>", "web page")
        .forEach((start, what) -> {
          byte[] bytes = start.getBytes(StandardCharsets.ISO_8859_1);
          assertThat(Outcome.of(PEOPLE, "a.csv", bytes).fault()).contains(what, "Ferry reads");
        });
  }
}
