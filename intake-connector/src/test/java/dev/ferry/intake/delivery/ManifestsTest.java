package dev.ferry.intake.delivery;

import static dev.ferry.intake.delivery.Deliveries.ITEMS;
import static dev.ferry.intake.delivery.Deliveries.ONE_ROW;
import static dev.ferry.intake.delivery.Deliveries.SHOP;
import static dev.ferry.intake.delivery.Deliveries.TWO_ROWS;
import static dev.ferry.intake.delivery.Deliveries.faults;
import static dev.ferry.intake.delivery.Deliveries.md5;
import static dev.ferry.intake.delivery.Deliveries.parts;
import static dev.ferry.intake.delivery.Deliveries.seal;
import static dev.ferry.intake.delivery.Deliveries.sha256;
import static dev.ferry.intake.delivery.Deliveries.write;
import static dev.ferry.intake.delivery.Deliveries.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ferry.report.Diagnostic;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
  private static final String BAG = "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n";
  private static final String SUMS =
      sha256(ONE_ROW) + "  a.csv\n" + sha256(TWO_ROWS) + " *./b.csv\r\n";

  @TempDir Path folder;

  /** Manifests of a.csv and b.csv that are true. */
  static Stream<Arguments> conventions() {
    return Stream.of(
        arguments("SHA256SUMS", SUMS),
        arguments(
            "checksums.txt",
            "MD5 (a.csv) = %s\nSHA2-256(b.csv)= %s".formatted(md5(ONE_ROW), sha256(TWO_ROWS))),
        arguments(
            "manifest.json",
            json(
                "{'parts':[{'name':'a.csv','rows':1,'bytes':5},{'name':'b.csv','sha256':'%s'}],'totals':{'id':6},'asOf':'2026-02-11T06:00:00Z'}"
                    .formatted(sha256(TWO_ROWS)))),
        arguments(
            "datapackage.json",
            json(
                "{'resources':[{'path':'a.csv','rows':1},{'path':['b.csv'],'hash':'%s'}]}"
                    .formatted(md5(TWO_ROWS)))),
        arguments(
            "datapackage.json",
            json("{'resources':[{'path':['a.csv','b.csv'],'bytes':12,'rows':3}]}")),
        arguments(
            "items_manifest",
            json(
                "{'entries':[{'url':'s3://b/x/a.csv','meta':{'record_count':2}},{'url':'s3://b/x/b.csv','meta':{'content_length':7,'record_count':3}},{'url':'s3://b/c','mandatory':false}],'meta':{'record_count':5}}")));
  }

  @ParameterizedTest
  @MethodSource("conventions")
  void holdsADeliveryToItsManifest(String name, String text) throws IOException {
    write(folder, "a.csv", ONE_ROW, "b.csv", TWO_ROWS, name, text);
    assertThat(faults(seal(ITEMS + "manifest: {required: true}", folder))).isEmpty();

    write(folder, "c.csv", ONE_ROW);
    assertThat(faults(seal(ITEMS, folder))).containsExactly("unlisted-part c.csv");

    Files.delete(folder.resolve("c.csv"));
    write(folder, "b.csv", "id\n2\n");
    assertThat(faults(seal(ITEMS, folder)))
        .isNotEmpty()
        .allMatch(fault -> fault.matches("(checksum|row-count|byte-count)( b.csv)?"));

    Files.delete(folder.resolve("b.csv"));
    assertThat(faults(seal(ITEMS, folder))).containsExactly("missing-part b.csv");
    assertThat(seal(ITEMS, folder).digest()).isNull();
  }

  @ParameterizedTest
  @MethodSource("conventions")
  void aDamagedManifestIsADiagnosticOrHarmless(String name, String text) throws IOException {
    write(folder, "a.csv", ONE_ROW, "b.csv", TWO_ROWS);
    Random random = new Random(name.hashCode());
    List<String> pieces =
        List.of(
            "",
            "null",
            "[]",
            "{}",
            "-1",
            "1e999999999999",
            "\"\"",
            "\\u0000",
            "../",
            "\n",
            "\\",
            "#",
            "true",
            "\"");
    for (int i = 0; i < 150; i++) {
      int from = random.nextInt(text.length());
      int to = Math.min(text.length(), from + random.nextInt(i % 10 == 0 ? 500 : 8));
      write(
          folder,
          name,
          text.substring(0, from) + pieces.get(random.nextInt(pieces.size())) + text.substring(to));

      Seal seal = seal(ITEMS, folder);

      assertThat(parts(seal)).containsExactlyInAnyOrder("a.csv", "b.csv");
      assertThat(seal.digest() == null).isEqualTo(seal.findings().total() > 0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "%S\r\n",
        "\uFEFF%s  a.csv",
        "%s *a.csv\n",
        "%s  -\n",
        "\\%s  x\\\\a.csv",
        "%s  /export/a.csv",
        "# made today\nMD5(stdin)= %s"
      })
  void findsASidecarInAnyForm(String form) throws IOException {
    Path file =
        write(folder, "a.csv", ONE_ROW, "a.csv.md5", form.formatted(md5(ONE_ROW))).resolve("a.csv");
    Seal seal = seal(ITEMS, file);
    assertThat(faults(seal)).isEmpty();
    assertThat(seal.parts().getFirst().declared().checksum()).isEqualTo("md5:" + md5(ONE_ROW));

    write(folder, "a.csv", TWO_ROWS);
    assertThat(faults(seal(ITEMS, file))).containsExactly("checksum a.csv");
  }

  @Test
  void aSidecarOfAZipVouchesForAllInIt() throws IOException {
    Path zip = zip(folder.resolve("d.zip"), "a.csv", ONE_ROW, "b.csv", TWO_ROWS);
    write(folder, "d.zip.manifest.json", json("{'rows':3,'bytes':%s}".formatted(Files.size(zip))));
    assertThat(faults(seal(ITEMS + "manifest: {required: true}", zip))).isEmpty();

    write(folder, "d.sha256", sha256("other"));
    assertThat(faults(seal(ITEMS, zip))).containsExactly("checksum d.zip");
  }

  @Test
  void ferrysManifestGivesTheOrderTheTablesTheRunAndTheTotals() throws IOException {
    write(
        folder,
        "d/a.csv",
        ONE_ROW,
        "d/b.csv",
        TWO_ROWS,
        "m",
        json(
            "{'run':'r2','asOf':'2026-02-11T07:00:00+01:00','supersedes':'r1','reason':'late','totals':{'id':0.10000000000000000001},'parts':[{'name':'d/b.csv','table':'orders'},{'name':'a.csv','table':'lines'}]}"));

    Seal seal =
        seal(
            SHOP,
            new Delivery.Options(null, folder.resolve("m"), Submission.by("ops")),
            folder.resolve("d"));

    assertThat(seal.parts())
        .extracting(part -> part.name() + " " + part.table())
        .containsExactly("b.csv orders", "a.csv lines");
    assertThat(seal.envelope().attempt().run()).isEqualTo("r2");
    assertThat(seal.submission())
        .isEqualTo(
            new Submission(
                "ops", Instant.parse("2026-02-11T06:00:00Z"), "r1", "late", false, false, null));
    assertThat(seal.totals())
        .containsExactly(
            new ControlTotal(null, null, "id", new BigDecimal("0.10000000000000000001")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'rows':1",
        "{'row':1}",
        "{'rows':-1}",
        "{'rows':1,'rows':1}",
        "{'run':''}",
        "{'asOf':'today'}",
        "{'totals':{'id':'1e999'}}",
        "{'parts':[{'name':'../a.csv'}]}",
        "{'parts':[{'name':'/d/a.csv'}]}",
        "{'resources':[{'path':'https://supplier.example/a.csv'}]}"
      })
  void refusesAManifestThatIsWrongOrLeadsOutside(String text) throws IOException {
    write(folder, "a.csv", ONE_ROW, "d/a.csv", ONE_ROW, "d/manifest.json", json(text));

    assertThat(faults(seal(ITEMS, folder.resolve("d")))).containsExactly("malformed manifest.json");
  }

  @Test
  void refusesAListThatRepeatsOneFileWithoutEnd() throws IOException {
    write(folder, "a.csv", ONE_ROW, "MD5SUMS", (md5(ONE_ROW) + "  a.csv\n").repeat(10_000));

    assertThat(faults(seal(ITEMS, folder))).containsExactly("malformed MD5SUMS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.jsonl", "a.ndjson", "A.JSON"})
  void aRedshiftCountOfJsonRecordsIncludesNoHeader(String name) throws IOException {
    String manifest = "{'entries':[{'url':'s3://b/%s','meta':{'record_count':1}}]}".formatted(name);
    write(folder, name, json("{'id':1}\n"), "manifest", json(manifest));

    assertThat(faults(seal(ITEMS, folder))).isEmpty();
  }

  @Test
  void zeroRowsIsCheckedLikeAnyCount() throws IOException {
    write(folder, "a.csv", ONE_ROW, "manifest.json", json("{'rows':0}"));

    assertThat(seal(ITEMS, folder).findings().diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("manifest.json declares 0 rows, but 1 arrived");
  }

  @Test
  void checksATrailersCountAndPassesItsTotalOn() throws IOException {
    Seal seal =
        seal(
            ITEMS
                + "manifest: {required: true, trailer: {match: END, countColumn: 2, totals: {id: 3}}}",
            write(folder, "a.csv", TWO_ROWS + "END,3,5\n"));

    assertThat(faults(seal)).containsExactly("row-count a.csv");
    assertThat(seal.totals())
        .containsExactly(new ControlTotal("", "a.csv", "id", new BigDecimal("5")));
  }

  @Test
  void aMarkerVouchesForNothingButMustHaveItsFile() throws IOException {
    write(folder, "a.csv", ONE_ROW, "a.csv.done", "");
    assertThat(faults(seal(ITEMS + "manifest: {required: true}", folder)))
        .containsExactly("missing-part a.csv");

    write(folder, "b.csv.done", "");
    assertThat(faults(seal(ITEMS, folder))).containsExactly("missing-part b.csv");
  }

  static Stream<Arguments> changesToABag() {
    return Stream.of(
        arguments("other-tags.txt", "x", List.of()),
        arguments("data/a b.csv", "id\n9\n", List.of("checksum data/a b.csv")),
        arguments("data/c.csv", ONE_ROW, List.of("unlisted-part data/c.csv")),
        arguments("manifest-sha256.txt", "", List.of("unlisted-part data/a b.csv")),
        arguments("bag-info.txt", "Payload-Oxum: 6.1\n", List.of("byte-count")),
        arguments("bagit.txt", BAG + "\n", List.of("checksum bagit.txt")),
        arguments(
            "manifest-md5.txt",
            md5(ONE_ROW) + " data/../../a.csv",
            List.of("malformed bagit.txt")));
  }

  @ParameterizedTest
  @MethodSource("changesToABag")
  void judgesABag(String name, String text, List<String> expected) throws IOException {
    write(
        folder,
        "bagit.txt",
        BAG,
        "bag-info.txt",
        "Payload-Oxum: 5.1\r\n",
        "data/a b.csv",
        ONE_ROW,
        "manifest-md5.txt",
        md5(ONE_ROW) + "\tdata/a b.csv\n",
        "tagmanifest-md5.txt",
        md5(BAG) + " bagit.txt\n");
    write(folder, name, text);

    assertThat(faults(seal(ITEMS, folder))).isEqualTo(expected);
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }
}
