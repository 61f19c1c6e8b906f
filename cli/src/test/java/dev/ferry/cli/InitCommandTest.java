package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InitCommandTest {
  private static final Path PRICE_LIST = Path.of("../examples/price-list");

  @TempDir private Path folder;

  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Liste\n\nNr;Preis;Tag\n007;1.234,5;31.01.26\n008;NULL;01.02.26\n",
        "1,x,03/04/2026\n2,y,04/04/2026\n",
        "a.b,a/b,A.B\n1,2,3\n",
        "price\n1,5\n2,25\n",
        "{\"n\":1,\"rows\":[{\"a\":{\"b\":1.5,\"c\":[1]},\"d\":{\"e\":1}},{\"a\":null,\"d\":2}]}",
        "{\"id\":1,\"at\":\"2026-02-11T09:30:00Z\"}\n{\"id\":2,\"ok\":true}\n"
      })
  void draftsAFeedThatAcceptsItsSample(String content) throws IOException {
    Path sample = Files.writeString(folder.resolve("sample"), content);
    assertThat(ferry(ExitCodes.OK, "check", init(sample), sample)).startsWith("valid");
  }

  @Test
  void takesTheEncodingFromTheUser() throws IOException {
    Path sample = Files.write(folder.resolve("a.csv"), new byte[] {'a', '\n', (byte) 0xE9});
    ferry(ExitCodes.USAGE, "init", sample);
    assertThat(err.toString(UTF_8)).contains("--encoding");
    assertThat(rows(init(sample, "--encoding", "windows-1252"), sample))
        .containsExactly("{\"a\":\"é\"}");
  }

  @Test
  void draftsAFeedForTheFirstSheetAndSaysSo() throws IOException {
    Path workbook = PRICE_LIST.resolve("prices.xlsx");
    assertThat(rows(init(workbook), workbook)).hasSize(6);
    assertThat(err.toString(UTF_8)).contains("[Prices, Terms]", "--sheet");
  }

  @Test
  void readsThePriceListExample() throws IOException {
    assertThat(rows(PRICE_LIST.resolve("feed.yaml"), PRICE_LIST.resolve("prices.xlsx")))
        .hasSize(6)
        .startsWith(
            "{\"article\":\"000417\",\"description\":\"Hex bolt M8 × 40, box of 100\",\"ean\":\"2000000004174\",\"list_price\":\"12.40\",\"net_price\":\"10.54\",\"valid_from\":\"2026-03-01\",\"in_stock\":true}");
  }

  private Path init(Path sample, String... options) throws IOException {
    Object[] args = Stream.concat(Stream.of("init", sample), Stream.of(options)).toArray();
    return Files.writeString(folder.resolve("feed.yaml"), ferry(ExitCodes.OK, args));
  }

  private List<String> rows(Path feed, Path file) throws IOException {
    Path rows = folder.resolve("rows.jsonl");
    ferry(ExitCodes.OK, "check", feed, file, "--rows", rows);
    return Files.readAllLines(rows);
  }

  private String ferry(int expectedStatus, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = Ferry.execute(words, out, err);
    assertThat(status).as(out.toString(UTF_8) + err.toString(UTF_8)).isEqualTo(expectedStatus);
    return out.toString(UTF_8);
  }
}
