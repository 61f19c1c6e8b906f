package dev.ferry.intake.delivery;

import static dev.ferry.intake.delivery.Deliveries.ITEMS;
import static dev.ferry.intake.delivery.Deliveries.ONE_ROW;
import static dev.ferry.intake.delivery.Deliveries.PLAIN;
import static dev.ferry.intake.delivery.Deliveries.SHOP;
import static dev.ferry.intake.delivery.Deliveries.TWO_ROWS;
import static dev.ferry.intake.delivery.Deliveries.faults;
import static dev.ferry.intake.delivery.Deliveries.feed;
import static dev.ferry.intake.delivery.Deliveries.md5;
import static dev.ferry.intake.delivery.Deliveries.parts;
import static dev.ferry.intake.delivery.Deliveries.read;
import static dev.ferry.intake.delivery.Deliveries.seal;
import static dev.ferry.intake.delivery.Deliveries.sha256;
import static dev.ferry.intake.delivery.Deliveries.write;
import static dev.ferry.intake.delivery.Deliveries.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.report.Part;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
  @TempDir Path folder;

  @Test
  void sealsOneFileUnderAnIdFromItsContent() throws IOException {
    Seal seal = seal(ITEMS, write(folder, "a.csv", ONE_ROW).resolve("a.csv"));

    assertThat(seal.parts()).containsExactly(new Part("a.csv", null, 1, 5L, sha256(ONE_ROW), null));
    assertThat(seal.envelope().attempt().run()).isEqualTo("7cde7fb64fd82bd1");
    assertThat(seal.submission().runIdDerived()).isTrue();
    assertThat(seal.notes()).singleElement().asString().contains("vouched for nothing");
    assertThat(faults(seal)).isEmpty();
  }

  @Test
  void digestIgnoresNamesOrderManifestsAndZipping() throws IOException {
    Path plain = write(folder.resolve("1"), "a.csv", ONE_ROW, "b.csv", TWO_ROWS);
    Path other =
        write(folder.resolve("2"), "z.csv", ONE_ROW, "y.csv", TWO_ROWS, "z.md5", md5(ONE_ROW));
    Path zipped = zip(folder.resolve("3.zip"), "x/q.csv", TWO_ROWS, "r.csv", ONE_ROW);

    assertThat(seal(ITEMS, plain).digest())
        .isNotNull()
        .isEqualTo(seal(ITEMS, other).digest())
        .isEqualTo(seal(ITEMS, zipped).digest())
        .isNotEqualTo(seal(ITEMS, plain.resolve("a.csv")).digest());
  }

  @Test
  void digestTellsWhichTableHasWhichFile() throws IOException {
    Path plain = write(folder.resolve("1"), "orders.csv", ONE_ROW, "lines.csv", TWO_ROWS);
    Path renamed = write(folder.resolve("2"), "orders-2.csv", ONE_ROW, "lines-2.csv", TWO_ROWS);
    Path swapped = write(folder.resolve("3"), "orders.csv", TWO_ROWS, "lines.csv", ONE_ROW);

    assertThat(seal(SHOP, plain).digest())
        .isEqualTo(seal(SHOP, renamed).digest())
        .isNotEqualTo(seal(SHOP, swapped).digest());
  }

  @Test
  void tellsFilesOfTheSameNameApartAndReadsARepeatedPathOnce() throws IOException {
    write(folder, "x/a.csv", ONE_ROW, "y/a.csv", TWO_ROWS);

    Seal seal =
        seal(
            ITEMS,
            folder.resolve("y/a.csv"),
            folder.resolve("x/a.csv"),
            folder.resolve("y/../x/a.csv"));

    assertThat(parts(seal)).containsExactly("x/a.csv", "y/a.csv");
  }

  @Test
  void skipsLitterSilentlyAndOtherFilesWithANote() throws IOException {
    Path zip =
        zip(
            folder.resolve("d.zip"),
            "a.csv",
            ONE_ROW,
            "__MACOSX/._a.csv",
            "x",
            ".DS_Store",
            "x",
            "~$a.xlsx",
            "x",
            "Thumbs.db",
            "x",
            "_SUCCESS",
            "",
            "README.md",
            "x",
            ".b.csv",
            "x");

    Seal seal = seal(ITEMS, zip);

    assertThat(parts(seal)).containsExactly("a.csv");
    assertThat(seal.notes()).contains("not read, as they are not data files: .b.csv, README.md");
  }

  @Test
  void refusesAFolderWithAnUnfinishedUploadOrNoData() throws IOException {
    assertThat(faults(seal(ITEMS, folder))).containsExactly("missing-part");
    write(folder, "a.csv", ONE_ROW, "b.csv.part", "id\n");
    assertThat(faults(seal(ITEMS, folder))).containsExactly("missing-part b.csv.part");
  }

  @Test
  void needsEveryTableAndATableForEveryFile() throws IOException {
    write(folder, "orders.csv", ONE_ROW);
    assertThat(faults(seal(SHOP, folder))).containsExactly("missing-part");

    write(folder, "lines-1.csv", TWO_ROWS);
    assertThat(seal(SHOP, folder).parts())
        .extracting(Part::table)
        .containsExactly("lines", "orders");

    write(folder, "other.csv", ONE_ROW);
    assertThat(faults(seal(SHOP, folder))).containsExactly("unlisted-part other.csv");
  }

  @Test
  void readsOneWorkbookInAZipForSeveralTables() throws IOException {
    String feed =
        """
        name: book
        tables:
          - {name: a, files: "*.xlsx", read: {sheet: %1$s}, fields: [{name: description, type: string}]}
          - {name: b, files: "*.xlsx", read: {sheet: %1$s}, fields: [{name: ean, type: string}]}
        """
            .formatted("Prices");
    Path zip = folder.resolve("d.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("book.xlsx"));
      Files.copy(Path.of("../examples/price-list/prices.xlsx"), out);
    }

    Seal seal = seal(feed, zip);

    assertThat(faults(seal)).isEmpty();
    assertThat(parts(seal)).containsExactly("book.xlsx#a", "book.xlsx#b");
    assertThat(seal.parts()).allMatch(part -> part.rows() > 0);
  }

  @Test
  void followsNoLinkOutOfAFolder() throws IOException {
    write(folder, "outside.csv", TWO_ROWS, "d/a.csv", ONE_ROW);
    Files.createSymbolicLink(folder.resolve("d/b.csv"), folder.resolve("outside.csv"));

    Seal seal = seal(ITEMS, folder.resolve("d"));

    assertThat(faults(seal)).containsExactly("malformed b.csv");
    assertThat(parts(seal)).containsExactly("a.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../a.csv", "/a.csv", "x/../../a.csv", "..\\a.csv", "C:\\a.csv"})
  void refusesAZipEntryThatEscapes(String name) throws IOException {
    assertThat(faults(seal(ITEMS, zip(folder.resolve("d.zip"), name, ONE_ROW))))
        .containsExactly("malformed d.zip");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "IBM437"})
  void readsAZipsNamesInEitherEncodingOfTheFormat(Charset encoding) throws IOException {
    Path zip = folder.resolve("d.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip), encoding)) {
      out.putNextEntry(new ZipEntry("März.csv"));
      out.write(ONE_ROW.getBytes(ISO_8859_1));
    }

    assertThat(parts(seal(ITEMS, zip))).containsExactly("März.csv");
  }

  @Test
  void refusesAZipOverCapacityWithoutReadingIt() throws IOException {
    Path zip = zip(folder.resolve("d.zip"), "a.csv", "id\n" + "1\n".repeat(100_000));

    Seal seal = seal(ITEMS + "capacity: {maxBytes: 10KB}", zip);

    assertThat(faults(seal)).containsExactly("capacity");
    assertThat(seal.parts()).isEmpty();
  }

  @Test
  void refusesAZipBombUnderTheDefaultCapacity() throws IOException {
    Path zip = zip(folder.resolve("d.zip"), "a.csv", "1".repeat(20 << 20));

    assertThat(faults(seal(ITEMS, zip))).containsExactly("capacity d.zip");
  }

  @Test
  void countsWhatAllGzipFilesUnpackTo() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      try (var out =
          new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".csv.gz")))) {
        out.write(("id\n" + "1\n".repeat(3000)).getBytes(ISO_8859_1));
      }
    }

    Seal seal = seal(ITEMS + "capacity: {maxBytes: 10KB}", folder);

    assertThat(faults(seal)).containsExactly("capacity b.csv.gz");
    assertThat(seal.notes()).anyMatch(note -> note.endsWith("there twice: b.csv.gz"));
  }

  @Test
  void refusesMorePartsThanTheLimit() throws IOException {
    String[] entries =
        IntStream.rangeClosed(0, Limits.PARTS)
            .boxed()
            .flatMap(i -> Stream.of(i + ".csv", ONE_ROW))
            .toArray(String[]::new);

    assertThat(faults(seal(ITEMS, zip(folder.resolve("d.zip"), entries))))
        .containsExactly("capacity");
  }

  @ParameterizedTest(name = "the field {0} bytes into the central directory")
  @ValueSource(ints = {16, 24})
  void refusesAZipThatMisstatesAnEntrysCrcOrSize(int offset) throws IOException {
    Path zip = zip(folder.resolve("d.zip"), "a.csv", "id\n" + "1\n".repeat(1000));
    byte[] bytes = Files.readAllBytes(zip);
    int directory = new String(bytes, ISO_8859_1).indexOf("PK\1\2");
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + offset, 5);
    Files.write(zip, bytes);

    assertThat(faults(seal(ITEMS, zip))).containsExactly("malformed a.csv");
  }

  @Test
  void rejectsAFileThatChangesBetweenHashingAndReading() throws IOException {
    Path file = write(folder, "a.csv", ONE_ROW).resolve("a.csv");
    FileTime modified = Files.getLastModifiedTime(file);
    try (Delivery delivery = Delivery.of(feed(ITEMS), List.of(file), PLAIN)) {
      assertThat(delivery.run()).isEqualTo("7cde7fb64fd82bd1");
      Files.setLastModifiedTime(Files.writeString(file, "id\n9\n"), modified);

      Seal seal = read(delivery, chunk -> {});

      assertThat(faults(seal)).containsExactly("source a.csv");
      assertThat(seal.digest()).isNull();
    }
  }

  @Test
  void namesAnUploadAndLooksAtNothingBesideIt() throws IOException {
    write(folder, "upload.tmp", ONE_ROW, "upload.tmp.md5", md5("other"));
    try (Delivery delivery =
        Delivery.named(feed(ITEMS), folder.resolve("upload.tmp"), "../a.csv", PLAIN)) {
      Seal seal = read(delivery, chunk -> {});

      assertThat(parts(seal)).containsExactly("a.csv");
      assertThat(faults(seal)).isEmpty();
    }
  }

  @Test
  void aWrongRequestIsAnException() {
    assertThatThrownBy(() -> seal(ITEMS, folder.resolve("none.csv")))
        .isInstanceOf(DeliveryException.class)
        .hasMessageEndingWith("none.csv does not exist");
    assertThatThrownBy(
            () -> seal(ITEMS, new Delivery.Options(" ", null, Submission.by(null)), folder))
        .isInstanceOf(DeliveryException.class)
        .hasMessage("the run ID is empty");
  }
}
