package dev.ferry.intake.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes deliveries in a folder, and reads them with no pipeline. */
public final class Deliveries {
  public static final String ITEMS = "name: items\nfields: [{name: id, type: integer}]\n";
  public static final String SHOP =
      """
      name: shop
      tables:
        - {name: orders, files: "orders*", fields: [{name: id, type: integer}]}
        - {name: lines, files: "lines*", fields: [{name: id, type: integer}]}
      """;
  public static final String ONE_ROW = "id\n1\n";
  public static final String TWO_ROWS = "id\n2\n3\n";
  static final Delivery.Options PLAIN = new Delivery.Options(null, null, Submission.by(null));

  private Deliveries() {}

  public static Feed feed(String definition) {
    return FeedLoader.parse(definition, "feed.yaml");
  }

  public static String sha256(String text) {
    return Algorithm.SHA256.hash(text);
  }

  static String md5(String text) {
    return Algorithm.MD5.hash(text);
  }

  /** Writes files, given as a name and then a text for each; gives the folder. */
  public static Path write(Path folder, String... namesAndTexts) throws IOException {
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      Path file = folder.resolve(namesAndTexts[i]);
      Files.createDirectories(file.getParent());
      Files.writeString(file, namesAndTexts[i + 1]);
    }
    return folder;
  }

  public static Path zip(Path file, String... namesAndTexts) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
        zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return file;
  }

  static Seal seal(String definition, Path... paths) {
    return seal(definition, PLAIN, paths);
  }

  static Seal seal(String definition, Delivery.Options options, Path... paths) {
    try (Delivery delivery = Delivery.of(feed(definition), List.of(paths), options)) {
      return read(delivery, chunk -> {});
    }
  }

  public static Seal read(RunInput input, Consumer<RawChunk> out) {
    return input.read(
        new Envelope(Attempt.fresh("feed", input.run()), "v", Origin.FILE, Instant.EPOCH), out);
  }

  /** Each fault as its code and its part. */
  public static List<String> faults(Seal seal) {
    return seal.findings().diagnostics().stream()
        .map(fault -> fault.code() + (fault.part() == null ? "" : " " + fault.part()))
        .toList();
  }

  public static List<String> parts(Seal seal) {
    return seal.parts().stream().map(Part::name).toList();
  }
}
