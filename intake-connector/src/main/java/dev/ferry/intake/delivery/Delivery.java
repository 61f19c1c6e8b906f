package dev.ferry.intake.delivery;

import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.delivery.Audit.Read;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.report.Code;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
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

  private final Contents contents;
  private final Submission submitted;
  private final @Nullable String givenRun;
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
    return new Delivery(feed, options, null, listing -> listing.addNamed(paths));
  }

  /** One file or zip under another name, such as an upload; nothing beside it is looked at. */
  public static Delivery named(Feed feed, Path file, String name, Options options) {
    String plain = FileNames.lastOf(FileNames.canonical(name));
    if (plain.isBlank()) {
      throw new DeliveryException("the file's name is empty");
    }
    return new Delivery(
        feed, options, null, listing -> listing.addSole(Listing.locate(file), plain));
  }

  /**
   * Just these files of a folder that the supplier writes to.
   *
   * @param runByName the run ID, unless a manifest gives one
   */
  public static Delivery within(
      Feed feed,
      Path folder,
      Collection<Path> files,
      @Nullable String runByName,
      Submission submission) {
    return new Delivery(
        feed,
        new Options(null, null, submission),
        runByName,
        listing -> files.forEach(file -> listing.addWithin(folder, file, "")));
  }

  private Delivery(
      Feed feed, Options options, @Nullable String runByName, Consumer<Listing> addFiles) {
    Optional<String> runId = Optional.ofNullable(options.runId());
    Optional<String> problem = runId.flatMap(Attempt::problemWithId);
    if (problem.isPresent()) {
      throw new DeliveryException("the run ID " + problem.get());
    }
    DiskFile manifest = options.manifest() == null ? null : givenManifest(options.manifest());
    contents = Contents.survey(feed, addFiles, manifest);
    submitted = options.submission();
    givenRun =
        runId.or(() -> Optional.ofNullable(contents.claims().about().run())).orElse(runByName);
  }

  private static DiskFile givenManifest(Path path) {
    Path file = Listing.locate(path);
    try {
      return DiskFile.of(
          FileNames.canonical(String.valueOf(file.getFileName())), FileKind.MANIFEST, file);
    } catch (IOException e) {
      throw new DeliveryException(path + " cannot be opened: " + FileErrors.causeOf(e));
    }
  }

  public Proof proof() {
    return new Proof(contents);
  }

  @Override
  public String run() {
    return givenRun != null ? givenRun : contents.digest().substring(0, DERIVED_ID_LENGTH);
  }

  @Override
  public Origin origin() {
    return Origin.FILE;
  }

  @Override
  public Seal read(Envelope envelope, Consumer<RawChunk> out) {
    Submission submission = contents.claims().about().complete(submitted, givenRun == null);
    Remarks remarks = new Remarks();
    remarks.add(contents.remarks().faults(), contents.remarks().notes());
    // Without some of its files, every reference into them would be reported as well.
    boolean misleading =
        remarks.has(Code.MISSING_PART)
            && contents.feed().tables().stream().anyMatch(table -> !table.foreignKeys().isEmpty());
    if (contents.parts().isEmpty() || misleading) {
      return new Seal(
          envelope,
          List.of(),
          List.of(),
          null,
          Findings.of(remarks.faults()),
          remarks.notes(),
          submission);
    }
    List<Read> reads = contents.read(envelope, out, bytesRead, remarks);
    Audit audit = contents.audit(remarks);
    audit.checkSizes();
    audit.checkChecksums();
    audit.checkRows(reads);
    reads.forEach(audit::checkUnchanged);
    audit.noteCopies(reads);
    boolean whole = remarks.faults().isEmpty();
    List<ControlTotal> totals = new ArrayList<>();
    for (Read read : reads) {
      remarks.add(read.result().faults(), read.result().notes());
      if (read.result().complete()) {
        totals.addAll(audit.totalsOf(read));
      }
    }
    if (contents.remarks().faults().isEmpty()
        && reads.size() == contents.parts().size()
        && reads.stream().allMatch(read -> read.result().complete())) {
      totals.addAll(contents.claims().totals());
    }
    return new Seal(
        envelope,
        reads.stream().map(audit::describe).toList(),
        totals,
        whole ? contents.digest() : null,
        Findings.of(remarks.faults()),
        remarks.notes(),
        submission);
  }

  @Override
  public OptionalDouble progress() {
    long total = contents.parts().stream().mapToLong(part -> part.file().size()).sum();
    return total == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.min(1, (double) bytesRead.get() / total));
  }

  @Override
  public void close() {
    contents.close();
  }
}
