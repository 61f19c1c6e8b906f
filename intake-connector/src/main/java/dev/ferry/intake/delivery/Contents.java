package dev.ferry.intake.delivery;

import dev.ferry.feeds.Capacity;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.delivery.Audit.Read;
import dev.ferry.intake.manifests.Checksum;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.readers.PartReader;
import dev.ferry.intake.readers.PartResult;
import dev.ferry.report.Code;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that has been listed, matched to its manifests and planned, and is being hashed.
 *
 * @param parts none if the delivery is over capacity
 * @param remarks all that was found without reading a data file
 */
record Contents(
    Feed feed,
    Inventory inventory,
    Claims claims,
    List<PlannedPart> parts,
    Fingerprints fingerprints,
    Remarks remarks)
    implements AutoCloseable {

  static Contents survey(Feed feed, Consumer<Listing> addFiles, @Nullable DiskFile givenManifest) {
    Remarks remarks = new Remarks();
    Listing listing = new Listing(remarks);
    addFiles.accept(listing);
    Inventory inventory = new Inventory(listing.files(), remarks);
    ManifestSearch search = new ManifestSearch(inventory, givenManifest, remarks);
    Claims claims = new Claims(inventory, search, remarks);
    List<PlannedPart> parts = Planner.plan(feed, inventory, search.controlFiles(), claims, remarks);
    Map<DeliveredFile, Set<Algorithm>> wanted = hashesWanted(parts, claims);
    checkCapacity(feed.capacity(), parts.size(), wanted.keySet(), remarks);
    return remarks.has(Code.CAPACITY)
        ? new Contents(feed, inventory, claims, List.of(), new Fingerprints(Map.of()), remarks)
        : new Contents(feed, inventory, claims, parts, new Fingerprints(wanted), remarks);
  }

  private static Map<DeliveredFile, Set<Algorithm>> hashesWanted(
      List<PlannedPart> parts, Claims claims) {
    Map<DeliveredFile, Set<Algorithm>> wanted = new LinkedHashMap<>();
    parts.forEach(part -> wanted.put(part.file(), EnumSet.of(Algorithm.SHA256)));
    for (Claim claim : claims.ofFiles()) {
      for (Checksum checksum : claim.entry().checksums()) {
        wanted
            .computeIfAbsent(claim.file(), _ -> EnumSet.noneOf(Algorithm.class))
            .add(checksum.algorithm());
      }
    }
    return wanted;
  }

  private static void checkCapacity(
      Capacity capacity, int parts, Set<DeliveredFile> toRead, Remarks remarks) {
    // A zip can declare sizes whose sum does not fit in a long.
    BigInteger bytes =
        toRead.stream()
            .filter(file -> file.kind() != FileKind.ARCHIVE)
            .map(file -> BigInteger.valueOf(file.size()))
            .reduce(BigInteger.ZERO, BigInteger::add);
    if (bytes.compareTo(BigInteger.valueOf(capacity.maxBytes())) > 0) {
      remarks.fault(
          Code.CAPACITY,
          null,
          "the delivery has %s bytes, but capacity.maxBytes allows %s"
              .formatted(bytes, capacity.maxBytes()));
    }
    if (parts > Limits.PARTS) {
      remarks.fault(
          Code.CAPACITY,
          null,
          "the delivery has %s parts, but a run may have at most %s"
              .formatted(parts, Limits.PARTS));
    }
  }

  /** Reads each part in turn, and counts the delivered bytes in {@code progress}. */
  List<Read> read(
      Envelope envelope, Consumer<RawChunk> out, AtomicLong progress, Remarks findings) {
    List<Read> reads = new ArrayList<>();
    long done = 0;
    long unpacked = 0;
    Set<DeliveredFile> counted = new HashSet<>();
    for (PlannedPart part : parts) {
      PartInput input = new PartInput(part, feed.capacity().maxBytes(), progress);
      RawChunker chunker = new RawChunker(envelope, part.table().name(), part.name(), out);
      PartResult result = PartReader.read(feed, part.table(), input, chunker);
      reads.add(new Read(part, result, input.crcOfAll()));
      done += part.file().size();
      progress.set(done);
      unpacked += counted.add(part.file()) && result.complete() ? input.unpackedSize() : 0;
      if (unpacked > feed.capacity().maxBytes()) {
        findings.fault(
            Code.CAPACITY,
            part.name(),
            "with this part the delivery unpacks to more than the %s bytes of capacity.maxBytes"
                .formatted(feed.capacity().maxBytes()));
        break;
      }
    }
    return reads;
  }

  Audit audit(Remarks findings) {
    return new Audit(inventory, claims, fingerprints, findings);
  }

  /** Of one file, its SHA-256; of several, the SHA-256 of theirs, each with its table, sorted. */
  String digest() {
    if (parts.isEmpty()) {
      // Nothing is read, but the rejection needs a run to belong to.
      return Algorithm.SHA256.hash(remarks.faults().toString());
    }
    if (parts.stream().map(PlannedPart::file).distinct().count() == 1) {
      return hashOf(parts.getFirst());
    }
    List<String> lines =
        parts.stream().map(part -> hashOf(part) + part.table().name()).sorted().toList();
    return Algorithm.SHA256.hash(String.join("\n", lines));
  }

  private String hashOf(PlannedPart part) {
    return fingerprints.of(part.file()).hash(Algorithm.SHA256);
  }

  @Override
  public void close() {
    fingerprints.close();
    inventory.close();
  }
}
