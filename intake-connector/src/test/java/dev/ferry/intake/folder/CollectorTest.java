package dev.ferry.intake.folder;

import static dev.ferry.intake.delivery.Deliveries.ITEMS;
import static dev.ferry.intake.delivery.Deliveries.ONE_ROW;
import static dev.ferry.intake.delivery.Deliveries.SHOP;
import static dev.ferry.intake.delivery.Deliveries.TWO_ROWS;
import static dev.ferry.intake.delivery.Deliveries.faults;
import static dev.ferry.intake.delivery.Deliveries.feed;
import static dev.ferry.intake.delivery.Deliveries.parts;
import static dev.ferry.intake.delivery.Deliveries.read;
import static dev.ferry.intake.delivery.Deliveries.sha256;
import static dev.ferry.intake.delivery.Deliveries.write;
import static dev.ferry.intake.delivery.Deliveries.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.FolderSource;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Seal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorTest {
  private static final Duration DEADLINE = Duration.ofHours(1);

  @TempDir Path folder;
  private final List<Seal> sent = new ArrayList<>();
  private Instant now = Instant.EPOCH;
  private Callable<?> beforeReport = () -> null;
  private Status outcome = Status.ACCEPTED;
  private Collector collector;

  @Test
  void waitsOutAHalfWrittenFileAndAHalfWrittenManifest() throws IOException {
    watch(ITEMS, "ready: manifest");
    String manifest =
        "{\"run\": \"r1\", \"parts\": [{\"name\": \"a.csv\", \"sha256\": \""
            + sha256(TWO_ROWS)
            + "\"}]}";

    assertThat(drop("a.csv", "id\n2\n")).isEmpty();
    assertThat(drop("manifest.json", manifest.substring(0, 30))).isEmpty();
    assertThat(drop("manifest.json", manifest)).isEmpty();
    assertThat(drop("a.csv", TWO_ROWS)).containsExactly("[a.csv]");

    assertThat(runs()).containsExactly("r1");
    assertThat(files())
        .containsExactly(
            "accepted/*/a.csv", "accepted/*/ferry-report.json", "accepted/*/manifest.json");
  }

  @Test
  void waitsForTheRowsOfAManifestThatCameFirst() throws IOException {
    watch(ITEMS, "ready: manifest");
    assertThat(drop("a.manifest.json", "{\"rows\": 2}")).isEmpty();
    assertThat(drop("a.csv", "id\n2\n")).isEmpty();
    assertThat(after(Duration.ofMinutes(5))).isEmpty();
    assertThat(drop("a.csv", TWO_ROWS)).isEmpty();
    assertThat(after(Readiness.SETTLE)).containsExactly("[a.csv]");
  }

  @Test
  void aChecksumListThatIsCutAtALineIsNotWhole() throws IOException {
    watch(ITEMS, "ready: manifest");
    String first = sha256(ONE_ROW) + "  a.csv\n";
    drop("a.csv", ONE_ROW, "b.csv", TWO_ROWS);

    assertThat(drop("SHA256SUMS", first)).isEmpty();
    assertThat(drop("SHA256SUMS", first + sha256(TWO_ROWS) + "  b.csv\n"))
        .containsExactly("[a.csv, b.csv]");
  }

  @Test
  void aWrongChecksumThatCameLastIsRejectedBeforeTheDeadline() throws IOException {
    watch(ITEMS, "ready: manifest");
    drop("a.csv", ONE_ROW, "a.csv.sha256", sha256(TWO_ROWS));

    assertThat(after(Readiness.SETTLE)).containsExactly("[checksum a.csv]");
    assertThat(files()).hasSize(3).allMatch(file -> file.startsWith("rejected/"));
  }

  @Test
  void aZipIsWholeByTheManifestInIt() throws IOException {
    watch(ITEMS, "ready: manifest");
    assertThat(drop("d.zip", "PK\3\4")).isEmpty();
    assertThat(after(Duration.ofMinutes(5))).isEmpty();
    zip(folder.resolve("d.zip"), "a.csv", ONE_ROW, "manifest.json", "{\"rows\": 1}");
    assertThat(drop()).containsExactly("[a.csv]");
  }

  @Test
  void anIncompleteRunHoldsBackLaterOnesUntilItIsRejectedAtTheDeadline() throws IOException {
    watch(ITEMS, "ready: manifest, runPattern: 'r([0-9]+)'");
    drop(
        "r10.csv",
        ONE_ROW,
        "r10.sha256",
        sha256(ONE_ROW),
        "r9-a.csv",
        ONE_ROW,
        "r9.manifest.json",
        "{\"parts\": [{\"name\": \"r9-a.csv\"}, {\"name\": \"r9-b.csv\"}]}");

    assertThat(after(DEADLINE.minusSeconds(1))).isEmpty();
    after(Duration.ofSeconds(1));
    assertThat(drop()).containsExactly("[deadline, missing-part r9-b.csv]", "[r10.csv]");
    assertThat(runs()).containsExactly("9", "10");
  }

  @Test
  void aStrayFileHoldsBackAnUpsertButNotAnAppend() throws IOException {
    watch(ITEMS + "mode: upsert\nprimaryKey: [id]\n", "ready: marker");
    drop("z.csv", ONE_ROW);
    assertThat(drop("a.csv", TWO_ROWS, "a.done", "")).isEmpty();

    watch(ITEMS, "ready: marker");
    assertThat(drop()).containsExactly("[a.csv]");
    assertThat(after(DEADLINE)).endsWith("[deadline, missing-part z.csv]");
  }

  @Test
  void aMarkerThatIsCopiedBeforeItsDataIsNotTakenAtItsWord() throws IOException {
    watch(ITEMS, "ready: marker");
    assertThat(drop("day/_SUCCESS", "")).isEmpty();
    assertThat(drop("day/part-0", ONE_ROW)).isEmpty();
    assertThat(drop("day/part-1", TWO_ROWS)).isEmpty();
    assertThat(after(Readiness.SETTLE)).containsExactly("[part-0, part-1]");
    assertThat(folder.resolve("day")).doesNotExist();
  }

  @Test
  void aRunsMarkerOrTheFoldersCoversSeveralFiles() throws IOException {
    watch(ITEMS, "ready: marker, runPattern: 'r([0-9]+)'");
    assertThat(
            drop("r1-a.csv", ONE_ROW, "r1-b.csv", TWO_ROWS, "r2.csv", ONE_ROW, "r3.csv", ONE_ROW))
        .isEmpty();
    assertThat(drop("r1.done", "")).containsExactly("[r1-a.csv, r1-b.csv]");
    drop("_SUCCESS", "");
    drop();
    assertThat(runs()).containsExactly("1", "2", "3");
    assertThat(files()).allMatch(file -> file.startsWith("accepted/"));
  }

  @Test
  void takesRenamedFilesOnceEveryTableHasOne() throws IOException {
    watch(SHOP, "ready: rename");
    assertThat(drop("orders.csv", ONE_ROW, "README.md", "x")).isEmpty();
    assertThat(drop("lines.csv.part", TWO_ROWS)).isEmpty();
    Files.move(folder.resolve("lines.csv.part"), folder.resolve("lines.csv"));
    assertThat(drop()).containsExactly("[lines.csv, orders.csv]");
    assertThat(folder.resolve("README.md")).exists();
  }

  @Test
  void quietCountsFromTheLastChange() throws IOException {
    watch(ITEMS, "ready: {quiet: 5m}");
    drop("a.csv", "id\n");
    after(Duration.ofMinutes(4));
    drop("a.csv", ONE_ROW);
    assertThat(after(Duration.ofMinutes(4))).isEmpty();
    assertThat(after(Duration.ofMinutes(1))).containsExactly("[a.csv]");
  }

  @Test
  void neverOverwritesAnEarlierDelivery() throws IOException {
    watch(ITEMS, "ready: rename, runPattern: '(.*)\\.csv'");
    drop("a.csv", ONE_ROW);
    drop("a.csv", ONE_ROW);

    assertThat(files()).filteredOn("accepted/*/a.csv"::equals).hasSize(2);
  }

  @Test
  void aFileThatIsReplacedAfterItWasReadStaysAndIsSentToo() throws IOException {
    watch(ITEMS, "ready: rename");
    beforeReport = () -> write(folder, "a.csv", TWO_ROWS);
    drop("a.csv", ONE_ROW);
    assertThat(files()).containsExactly("a.csv", "accepted/*/ferry-report.json");

    beforeReport = () -> null;
    drop();
    after(Readiness.SETTLE);
    assertThat(sent).extracting(Seal::digest).containsExactly(sha256(ONE_ROW), sha256(TWO_ROWS));
  }

  @Test
  void filesStayWhileTheRunHasNoOutcome() throws IOException {
    watch(ITEMS, "ready: rename");
    outcome = Status.FAILED;

    assertThatThrownBy(() -> drop("a.csv", ONE_ROW)).hasMessageContaining("no outcome yet");
    assertThat(files()).containsExactly("a.csv");
  }

  @ParameterizedTest(name = "after {0} files")
  @ValueSource(ints = {0, 1, 2})
  void aMoveThatWasCutOffIsFinishedAndNothingIsSentAgain(int moved) throws IOException {
    watch(ITEMS, "ready: rename");
    List<String> names = List.of("day/a.csv", "day/b%20.csv");
    Map<Path, Stamp> read = new HashMap<>();
    for (String name : names) {
      Path file = write(folder, name, ONE_ROW).resolve(name);
      read.put(file, Stamp.of(file).orElseThrow());
    }
    new Filing(folder).begin(read, Report.builder("items", "r", "1", Status.ACCEPTED).build());
    Path destination = folder.resolve("accepted/19700101T000000Z-r-1");
    Files.createDirectories(destination.resolve("day"));
    for (String name : names.subList(0, moved)) {
      Files.move(folder.resolve(name), destination.resolve(name));
    }

    assertThat(drop()).isEmpty();
    assertThat(files())
        .containsExactly(
            "accepted/*/day/a.csv", "accepted/*/day/b%20.csv", "accepted/*/ferry-report.json");
  }

  @Test
  void aLinkIsRejectedUnreadAndWhatItPointsToStays(@TempDir Path elsewhere) throws IOException {
    watch(ITEMS, "ready: rename");
    Path target = write(elsewhere, "private.csv", ONE_ROW).resolve("private.csv");
    Files.createSymbolicLink(folder.resolve("a.csv"), target);

    assertThat(drop()).containsExactly("[malformed a.csv]");
    assertThat(target).exists();
    assertThat(files()).containsExactly("rejected/*/a.csv", "rejected/*/ferry-report.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", ready: soon",
        ", ready: {quiet: 0s}",
        ", ready: rename, runPattern: a",
        ", ready: rename, runPattern: '('"
      })
  void refusesAFolderThatDoesNotSayWhenOrWhich(String settings) {
    assertThatThrownBy(() -> feed(ITEMS + "source: {folder: in" + settings + "}"))
        .isInstanceOf(FeedException.class)
        .hasMessageContaining("line 3");
  }

  private void watch(String definition, String settings) throws IOException {
    folder = folder.toRealPath();
    Feed feed = feed(definition + "source: {folder: unused, " + settings + "}");
    InstantSource time = () -> now;
    collector =
        new Collector(
            feed,
            (FolderSource) feed.source(),
            folder,
            this::answer,
            time.withZone(ZoneOffset.UTC));
  }

  private Report answer(RunInput input) {
    Seal seal = read(input, chunk -> {});
    sent.add(seal);
    assertThatCode(beforeReport::call).doesNotThrowAnyException();
    return seal.envelope()
        .attempt()
        .report(seal.findings().total() > 0 ? Status.REJECTED : outcome)
        .build();
  }

  /** Writes files, later than all before by the file system's clock, and looks at the folder. */
  private List<String> drop(String... namesAndTexts) throws IOException {
    Path tick = folder.resolve(".tick");
    FileTime before = Files.getLastModifiedTime(Files.writeString(tick, "x"));
    while (Files.getLastModifiedTime(Files.writeString(tick, "x")).equals(before)) {
      Thread.onSpinWait();
    }
    Files.delete(tick);
    write(folder, namesAndTexts);
    return after(Duration.ZERO);
  }

  /** All that has been sent by then: the parts of each run, or its faults. */
  private List<String> after(Duration time) throws IOException {
    now = now.plus(time);
    collector.collect();
    return sent.stream()
        .map(seal -> (faults(seal).isEmpty() ? parts(seal) : faults(seal)).toString())
        .toList();
  }

  private List<String> runs() {
    return sent.stream().map(seal -> seal.envelope().attempt().run()).toList();
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> !Files.isDirectory(path))
          .map(path ->
              folder.relativize(path).toString().replaceFirst("(accepted|rejected)/[^/]+", "$1/*"))
          .sorted()
          .toList();
    }
  }

  @Test
  void theDeadlineCountsFromTheLastChange() throws IOException {
    watch(ITEMS, "ready: marker");
    drop("day/part-0", ONE_ROW);
    after(DEADLINE.minusSeconds(1));
    drop("day/part-1", TWO_ROWS);

    assertThat(after(DEADLINE.minusSeconds(1))).isEmpty();
    assertThat(drop("day/_SUCCESS", "")).containsExactly("[part-0, part-1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ready: marker                        | day/ | day/_SUCCESS
          ready: marker                        | ''   | _SUCCESS
          ready: marker, runPattern: "(r[0-9])" | r1-  | r1.done
          """)
  void theRestOfAStalledDeliveryIsRejectedEvenAfterARestartButAllOfItIsAccepted(
      String settings, String prefix, String marker) throws IOException {
    watch(ITEMS, settings);
    drop(prefix + "a.csv", ONE_ROW);
    after(DEADLINE);

    for (int tries = 1; tries <= 2; tries++) {
      watch(ITEMS, settings);
      assertThat(drop(prefix + "b.csv", TWO_ROWS, marker, ""))
          .hasSize(1 + tries)
          .endsWith("[missing-part " + prefix + "a.csv]");
    }
    drop(prefix + "a.csv", ONE_ROW, prefix + "b.csv", TWO_ROWS, marker, "");

    assertThat(parts(sent.get(3))).hasSize(2);
    assertThat(files())
        .contains("accepted/*/" + prefix + "a.csv")
        .noneMatch(f -> f.startsWith("."));
  }

  @Test
  void theRestOfAStalledDeliveryIsNotWholeForLyingStill() throws IOException {
    watch(ITEMS, "ready: {quiet: 5m}");
    drop("day/a.csv", ONE_ROW, "day/b.csv.part", "id\n");
    after(DEADLINE.plusMinutes(5));
    drop("day/b.csv", TWO_ROWS);

    assertThat(after(Duration.ofMinutes(5))).hasSize(2).endsWith("[missing-part day/a.csv]");
  }

  @Test
  void aStalledDeliveryMayBeSentAgainUnderNewNamesOnceItsRestHasCome() throws IOException {
    watch(ITEMS, "ready: marker");
    drop("day/0-first", ONE_ROW);
    after(DEADLINE);
    drop("day/1-first", TWO_ROWS, "day/_SUCCESS", "");

    assertThat(drop("day/0-second", ONE_ROW, "day/1-second", TWO_ROWS, "day/_SUCCESS", ""))
        .endsWith("[missing-part day/0-first]", "[0-second, 1-second]");
  }

  @Test
  void aStallDoesNotTouchOtherDeliveriesOrOneThatListsItsFiles() throws IOException {
    watch(ITEMS, "ready: marker");
    drop("day/a.csv", ONE_ROW, "stray.csv", ONE_ROW);
    after(DEADLINE);
    drop();
    drop("other/b.csv", ONE_ROW, "other/_SUCCESS", "");
    drop("c.csv", ONE_ROW, "c.done", "");
    String manifest = "{\"parts\": [{\"name\": \"d.csv\"}]}";

    assertThat(drop("day/d.csv", ONE_ROW, "day/manifest.json", manifest, "day/_SUCCESS", ""))
        .endsWith("[b.csv]", "[c.csv]", "[d.csv]");
  }
}
