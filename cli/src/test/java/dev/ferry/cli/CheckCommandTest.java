package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String HEADER = "id,episode_title,price\n";

  private record Result(int status, String out, String err) {
    Report report() {
      return Report.parse(out.getBytes(UTF_8));
    }
  }

  @TempDir private Path folder;
  private Path feed;

  @BeforeEach
  void writeFeed() throws IOException {
    feed =
        write(
            "feed.yaml",
            """
            name: episodes
            fields:
              - {name: id, type: integer}
              - {name: episode_title, type: string, constraints: {required: true}}
              - {name: price, type: decimal, precision: 6, scale: 2}
            primaryKey: [id]
            transform: {rename: {episode_title: title}}
            """);
  }

  @Test
  void writesTheRowsThatWouldBePublished() throws IOException {
    Path rows = folder.resolve("rows.jsonl");
    Result result =
        check(write("a.csv", HEADER + "1, Pilot ,2.5\n2,Café,\n"), "--rows", rows, "--json");

    assertThat(result.status()).isEqualTo(ExitCodes.OK);
    assertThat(result.report().status()).isEqualTo(Status.VALID);
    assertThat(result.report().parts().getFirst().sha256()).startsWith(result.report().run());
    assertThat(Files.readAllLines(rows))
        .containsExactly(
            "{\"id\":1,\"title\":\"Pilot\",\"price\":\"2.50\"}",
            "{\"id\":2,\"title\":\"Café\",\"price\":null}");
  }

  @Test
  void namesTheRowAndLeavesNoRowsOfARejectedFile() throws IOException {
    Path rows = write("rows.jsonl", "from an earlier check\n");
    Path file =
        write("a.csv", HEADER + lines(100_000, id -> id + (id == 91_841 ? ",  ,1" : ",Pilot,1")));
    Result result = check(file, "--rows", rows);

    assertThat(result.status()).isEqualTo(ExitCodes.REJECTED);
    assertThat(result.out())
        .contains(
            "episodes, a.csv, row 91842, field episode_title: expected a value, received an empty string after trimming [required]");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactlyInAnyOrder(feed, file);
    }
  }

  @Test
  void errorsHasEveryFaultWhereTheReportHasTheFirst() throws IOException {
    Path errors = folder.resolve("errors.csv");
    Path file = write("a.csv", HEADER + lines(1500, id -> "1,Pilot,=" + id));
    Report report = check(file, "--errors", errors, "--json").report();

    assertThat(report.diagnosticCount()).isEqualTo(1500 + 1499);
    assertThat(report.diagnostics())
        .hasSize(200)
        .isEqualTo(check(file, "--json").report().diagnostics());
    assertThat(Files.readAllLines(errors))
        .hasSize(1 + 1500 + 1499)
        .contains(
            "a.csv,1501,1501,price,'=1500,\"expected a decimal number, received \"\"=1500\"\"\",type,,error");
  }

  @Test
  void neverWritesOverAnInput() throws IOException {
    String content = HEADER + "1,Pilot,1\n";
    Files.createDirectory(folder.resolve("in"));
    Path file = write("in/a.csv", content);
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
    Path twice = folder.resolve("twice");

    assertThat(
            List.of(
                check(file, "--rows", file),
                check(file, "--errors", link),
                check(file, "--rows", feed),
                check(file.getParent(), "--errors", folder.resolve("in/errors.csv")),
                check(file, "--rows", twice, "--errors", twice),
                check(file, "--rows", folder.resolve("absent/rows.jsonl")),
                check(folder.resolve("absent.csv"))))
        .allSatisfy(result -> {
          assertThat(result.status()).isEqualTo(ExitCodes.USAGE);
          assertThat(result.err()).startsWith("ferry: ").hasLineCount(1);
        });
    assertThat(file).hasContent(content);
  }

  @Test
  void writesThroughALinkAndLeavesItALink() throws IOException {
    Path target = write("target.jsonl", "old\n");
    Path link = Files.createSymbolicLink(folder.resolve("rows.jsonl"), target);

    check(write("a.csv", HEADER + "1,Pilot,1\n"), "--rows", link);
    assertThat(target).content().startsWith("{\"id\":1");
    check(write("a.csv", HEADER + "x,Pilot,1\n"), "--rows", link);
    assertThat(target).isEmptyFile();
    assertThat(link).isSymbolicLink();
  }

  private Result check(Object... arguments) {
    String[] args =
        Stream.concat(Stream.of("check", feed), Stream.of(arguments))
            .map(Object::toString)
            .toArray(String[]::new);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Ferry.execute(args, out, err);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(line)
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
