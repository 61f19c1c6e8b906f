package dev.ferry.intake.delivery;

import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.delivery.Audit.Read;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.readers.PartReader;
import dev.ferry.report.Code;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some files as one run. They are listed when it is made, and hashed in the background from then
 * on; only a run ID that comes from the content waits for the hashes before the rows are read.
 */
public final class Delivery implements RunInput, AutoCloseable {
  private static final int DERIVED_ID_LENGTH = 16;

  /**
   * What the sender says about the delivery; it counts for more than what a manifest says.
   *
   * @param manifest is checked as well as any that come with the files
   */
  public record Options(@Nullable String runId, @Nullable Path manifest, Submission submission) {}

  private final Feed feed;
  private final Options options;
  private final Remarks beforeReading = new Remarks();
  private final Inventory inventory;
  private final Claims claims;
  private final List<PlannedPart> parts;
  private final Fingerprints fingerprints;
  private final AtomicLong bytesRead = new AtomicLong();

  /**
   * The delivery of these files, folders and zips.
   *
   * @throws DeliveryException if a path does not exist, or the run ID cannot be one
   */
  public static Delivery of(Feed feed, List<Path> paths, Options options) {
    if (paths.isEmpty()) {
      throw new DeliveryException("give at least one file or folder");
    }
    return new Delivery(feed, options, listing -> listing.addNamed(paths));
  }

  /** One file or zip under another name, such as an upload; nothing beside it is looked at. */
  public static Delivery named(Feed feed, Path file, String name, Options options) {
    String plain = FileNames.lastOf(FileNames.canonical(name));
    if (plain.isBlank()) {
      throw new DeliveryException("the file's name is empty");
    }
    return new Delivery(feed, options, listing -> listing.addSole(Listing.locate(file), plain));
  }

  /** Just these files of a folder that the supplier writes to. */
  public static Delivery within(Feed feed, Path folder, Collection<Path> files, Options options) {
    return new Delivery(
        feed, options, listing -> files.forEach(file -> listing.addWithin(folder, file, "")));
  }

  private Delivery(Feed feed, Options options, Consumer<Listing> addFiles) {
    this.feed = feed;
    this.options = options;
    Optional<String> problem = Optional.ofNullable(options.runId()).flatMap(Attempt::problemWithId);
    if (problem.isPresent()) {
      throw new DeliveryException("the run ID " + problem.get());
    }
    DiskFile given = options.manifest() == null ? null : givenManifest(options.manifest());
    Listing listing = new Listing(beforeReading);
    addFiles.accept(listing);
    inventory = new Inventory(listing.files(), beforeReading);
    ManifestSearch search = new ManifestSearch(inventory, given, beforeReading);
    claims = new Claims(inventory, search, beforeReading);
    List<PlannedPart> planned =
        Planner.plan(feed, inventory, search.controlFiles(), claims, beforeReading);
    Map<DeliveredFile, Set<Algorithm>> wanted = hashesWanted(planned, claims);
    checkCapacity(planned.size(), wanted.keySet());
    boolean refused = beforeReading.has(Code.CAPACITY);
    parts = refused ? List.of() : planned;
    fingerprints = new Fingerprints(refused ? Map.of() : wanted);
  }

  private static DiskFile givenManifest(Path path) {
    Path file = Listing.locate(path);
    try {
      return DiskFile.of(
          FileNames.canonical(String.valueOf(file.getFileName())), FileKind.MANIFEST, file);
    } catch (IOException e) {
      throw new DeliveryException(path + " cannot be opened: " + Remarks.causeOf(e));
    }
  }

  private static Map<DeliveredFile, Set<Algorithm>> hashesWanted(
      List<PlannedPart> parts, Claims claims) {
    Map<DeliveredFile, Set<Algorithm>> wanted = new LinkedHashMap<>();
    parts.forEach(part -> wanted.put(part.file(), EnumSet.of(Algorithm.SHA256)));
    for (Claim claim : claims.ofFiles()) {
      claim
          .entry()
          .checksums()
          .forEach(
              checksum ->
                  wanted
                      .computeIfAbsent(claim.file(), unused -> EnumSet.noneOf(Algorithm.class))
                      .add(checksum.algorithm()));
    }
    return wanted;
  }

  private void checkCapacity(int partCount, Set<DeliveredFile> toRead) {
    BigInteger bytes =
        toRead.stream()
            .filter(file -> file.kind() != FileKind.ARCHIVE)
            .map(file -> BigInteger.valueOf(file.size()))
            .reduce(BigInteger.ZERO, BigInteger::add);
    if (bytes.compareTo(BigInteger.valueOf(feed.capacity().maxBytes())) > 0) {
      beforeReading.fault(
          Code.CAPACITY,
          null,
          "the delivery has %s bytes, but capacity.maxBytes allows %s"
              .formatted(bytes, feed.capacity().maxBytes()));
    }
    if (partCount > Limits.PARTS) {
      beforeReading.fault(
          Code.CAPACITY,
          null,
          "the delivery has %s parts, but a run may have at most %s"
              .formatted(partCount, Limits.PARTS));
    }
  }

  /** The run ID that the sender or a manifest gave, which is known without waiting. */
  public Optional<String> givenRun() {
    return Optional.ofNullable(options.runId() != null ? options.runId() : claims.about().run());
  }

  @Override
  public String run() {
    return givenRun().orElseGet(() -> digest().substring(0, DERIVED_ID_LENGTH));
  }

  @Override
  public Origin origin() {
    return Origin.FILE;
  }

  @Override
  public Seal read(Envelope envelope, Consumer<RawChunk> out) {
    Submission submission = claims.about().complete(options.submission(), givenRun().isEmpty());
    Remarks remarks = new Remarks();
    remarks.add(beforeReading.faults(), beforeReading.notes());
    // Without some of its files, every reference into them would be reported as well.
    boolean misleading =
        remarks.has(Code.MISSING_PART)
            && feed.tables().stream().anyMatch(table -> !table.foreignKeys().isEmpty());
    if (parts.isEmpty() || misleading) {
      return Seal.failed(envelope, remarks.faults(), submission);
    }
    List<Read> reads = readParts(envelope, out);
    Audit audit = new Audit(inventory, claims, fingerprints, remarks);
    audit.checkSizes();
    audit.checkChecksums();
    audit.checkRows(reads);
    reads.forEach(audit::checkUnchanged);
    boolean whole = remarks.faults().isEmpty();
    List<ControlTotal> totals = new ArrayList<>();
    for (Read read : reads) {
      remarks.add(read.result().faults(), read.result().notes());
      if (read.result().complete()) {
        totals.addAll(audit.totalsOf(read));
      }
    }
    if (beforeReading.faults().isEmpty()
        && reads.stream().allMatch(read -> read.result().complete())) {
      totals.addAll(claims.totals());
    }
    return new Seal(
        envelope,
        reads.stream().map(audit::describe).toList(),
        totals,
        whole ? digest() : null,
        Findings.of(remarks.faults()),
        remarks.notes(),
        submission);
  }

  private List<Read> readParts(Envelope envelope, Consumer<RawChunk> out) {
    List<Read> reads = new ArrayList<>();
    long start = 0;
    for (PlannedPart part : parts) {
      bytesRead.set(start);
      PartInput input = new PartInput(part, feed.capacity().maxBytes(), bytesRead);
      RawChunker chunker = new RawChunker(envelope, part.table().name(), part.name(), out);
      reads.add(
          new Read(part, PartReader.read(feed, part.table(), input, chunker), input.crcOfAll()));
      start += part.file().size();
    }
    bytesRead.set(start);
    return reads;
  }

  /** Of one file, its SHA-256; of several, the SHA-256 of theirs, sorted. */
  private String digest() {
    List<String> hashes =
        parts.stream()
            .map(PlannedPart::file)
            .distinct()
            .map(file -> fingerprints.of(file).hash(Algorithm.SHA256))
            .sorted()
            .toList();
    if (hashes.isEmpty()) {
      // Nothing is read, but the rejection needs a run to belong to.
      return Algorithm.SHA256.hash(beforeReading.faults().toString());
    }
    return hashes.size() == 1 ? hashes.get(0) : Algorithm.SHA256.hash(String.join("\n", hashes));
  }

  @Override
  public OptionalDouble progress() {
    long total = parts.stream().mapToLong(part -> part.file().size()).sum();
    return total == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.min(1, (double) bytesRead.get() / total));
  }

  @Override
  public void close() {
    fingerprints.close();
    inventory.close();
  }
}
