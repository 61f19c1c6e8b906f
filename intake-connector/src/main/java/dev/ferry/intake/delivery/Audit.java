package dev.ferry.intake.delivery;

import dev.ferry.feeds.ReadOptions;
import dev.ferry.intake.delivery.Fingerprints.Fingerprint;
import dev.ferry.intake.manifests.Checksum;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.manifests.Manifest;
import dev.ferry.intake.readers.PartResult;
import dev.ferry.intake.readers.Trailer;
import dev.ferry.report.Code;
import dev.ferry.report.Part;
import dev.ferry.wire.ControlTotal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what the supplier declared with what arrived. */
final class Audit {

  /** A part that has been read. */
  record Read(PlannedPart part, PartResult result, OptionalLong crc32c) {}

  private final Inventory inventory;
  private final Claims claims;
  private final Fingerprints fingerprints;
  private final Remarks remarks;

  Audit(Inventory inventory, Claims claims, Fingerprints fingerprints, Remarks remarks) {
    this.inventory = inventory;
    this.claims = claims;
    this.fingerprints = fingerprints;
    this.remarks = remarks;
  }

  void checkSizes() {
    for (Claim claim : claims.ofFiles()) {
      compare(
          Code.BYTE_COUNT,
          claim.file().name(),
          claim.manifest(),
          claim.entry().bytes(),
          claim.file().size());
    }
    for (Claim.OfSeveral claim : claims.ofSeveral()) {
      long size = claim.files().stream().mapToLong(DeliveredFile::size).sum();
      compare(Code.BYTE_COUNT, null, claim.manifest(), claim.sum().bytes(), size);
    }
  }

  void checkChecksums() {
    for (Claim claim : claims.ofFiles()) {
      for (Checksum declared : claim.entry().checksums()) {
        Fingerprint found = fingerprints.of(claim.file());
        String actual = found.hash(declared.algorithm());
        if (found.failure() != null) {
          remarks.unreadable(claim.file().name(), found.failure());
        } else if (!actual.equals(declared.hex())) {
          remarks.fault(
              Code.CHECKSUM,
              claim.file().name(),
              "%s declares the %s %s, but the file's is %s"
                  .formatted(claim.manifest(), declared.algorithm(), declared.hex(), actual));
        }
      }
    }
  }

  void checkRows(List<Read> reads) {
    Map<DeliveredFile, List<Read>> byFile = new HashMap<>();
    for (Read read : reads) {
      byFile.computeIfAbsent(read.part().file(), _ -> new ArrayList<>()).add(read);
      Trailer trailer = read.result().trailer();
      if (trailer != null) {
        compareRows(read.part().name(), "the trailer", trailer.rows(), false, List.of(read));
      }
    }
    Function<DeliveredFile, Stream<Read>> readsOf =
        file ->
            inventory.contentOf(file).stream()
                .flatMap(content -> byFile.getOrDefault(content, List.of()).stream());
    for (Claim claim : claims.ofFiles()) {
      List<Read> meant =
          readsOf.apply(claim.file()).filter(read -> read.part().isMeantBy(claim)).toList();
      String name = meant.size() == 1 ? meant.getFirst().part().name() : claim.file().name();
      compareRows(
          name, claim.manifest(), claim.entry().rows(), claim.entry().countsHeader(), meant);
    }
    for (Claim.OfSeveral claim : claims.ofSeveral()) {
      List<Read> meant = claim.files().stream().flatMap(readsOf).toList();
      compareRows(null, claim.manifest(), claim.sum().rows(), claim.sum().countsHeaders(), meant);
    }
  }

  /** Makes sure that the bytes that were read are the bytes that were hashed. */
  void checkUnchanged(Read read) {
    DeliveredFile file = read.part().file();
    Fingerprint hashed = fingerprints.of(file);
    if (file.hasChanged()
        || (hashed.failure() == null && read.crc32c().orElse(hashed.crc32c()) != hashed.crc32c())) {
      remarks.fault(
          Code.SOURCE,
          file.name(),
          "the file changed while it was being read; send it again once it is whole");
    } else if (hashed.failure() != null && read.result().complete()) {
      remarks.unreadable(file.name(), hashed.failure());
    }
  }

  /** A file that was saved twice loads twice, unless a key stops it. */
  void noteCopies(List<Read> reads) {
    Set<List<String>> seen = new HashSet<>();
    List<String> copies = new ArrayList<>();
    for (Read read : reads) {
      PlannedPart part = read.part();
      String hash = fingerprints.of(part.file()).hash(Algorithm.SHA256);
      if (read.result().rows() > 0 && !seen.add(List.of(part.table().name(), hash))) {
        copies.add(part.name());
      }
    }
    remarks.note("the same bytes as an earlier part, so its rows are there twice: ", copies);
  }

  /** The part as the report shows it. */
  Part describe(Read read) {
    PlannedPart part = read.part();
    Trailer trailer = read.result().trailer();
    Long rows = trailer == null ? null : trailer.rows();
    Long bytes = null;
    String checksum = null;
    for (Claim claim : claims.covering(part.file())) {
      Manifest.Entry entry = claim.entry();
      if (claim.file().equals(part.file()) && part.isMeantBy(claim)) {
        boolean countsOthers = claim.table() == null && !part.name().equals(part.file().name());
        if (entry.rows() != null && !countsOthers) {
          rows = entry.rows() - (entry.countsHeader() ? headerLines(read) : 0);
        }
        bytes = entry.bytes() != null ? entry.bytes() : bytes;
        checksum = entry.checksums().isEmpty() ? checksum : entry.checksums().getFirst().toString();
      }
    }
    boolean declared = trailer != null || !claims.covering(part.file()).isEmpty();
    return new Part(
        part.name(),
        part.table().reportedName(),
        read.result().rows(),
        part.file().size(),
        fingerprints.of(part.file()).hash(Algorithm.SHA256),
        declared ? new Part.Declared(rows, bytes, checksum) : null);
  }

  /** The control totals of one part, from its trailer and from manifests. */
  List<ControlTotal> totalsOf(Read read) {
    PlannedPart part = read.part();
    List<ControlTotal> totals = new ArrayList<>();
    BiConsumer<String, BigDecimal> add =
        (field, total) ->
            totals.add(new ControlTotal(part.table().name(), part.name(), field, total));
    Trailer trailer = read.result().trailer();
    if (trailer != null) {
      trailer.totals().forEach(add);
    }
    claims.covering(part.file()).stream()
        .filter(part::isMeantBy)
        .forEach(claim -> claim.entry().totals().forEach(add));
    return totals;
  }

  private void compareRows(
      @Nullable String name,
      String by,
      @Nullable Long declared,
      boolean countsHeaders,
      List<Read> reads) {
    if (declared != null
        && !reads.isEmpty()
        && reads.stream().allMatch(read -> read.result().complete())) {
      long headers = countsHeaders ? reads.stream().mapToLong(Audit::headerLines).sum() : 0;
      long rows = reads.stream().mapToLong(read -> read.result().rows()).sum();
      compare(Code.ROW_COUNT, name, by, declared - headers, rows);
    }
  }

  private static long headerLines(Read read) {
    ReadOptions options = read.part().table().read();
    boolean delimited =
        options.format() == null
            ? !read.part().name().matches("(?is).*\\.(nd)?json.*")
            : options.format() == ReadOptions.Format.CSV;
    return delimited && options.header() && read.part().file().size() > 0 ? 1 : 0;
  }

  private void compare(
      Code code, @Nullable String name, String by, @Nullable Long declared, long actual) {
    if (declared != null && declared != actual) {
      String unit = (code == Code.ROW_COUNT ? "row" : "byte") + (declared == 1 ? "" : "s");
      remarks.fault(
          code,
          name,
          "%s declares %s %s%s, but %s arrived"
              .formatted(by, declared, unit, name == null ? " in all" : "", actual));
    }
  }
}
