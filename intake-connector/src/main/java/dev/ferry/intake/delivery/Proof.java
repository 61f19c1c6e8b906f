package dev.ferry.intake.delivery;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** How far a delivery's manifests show it to be whole, for those who can wait for the rest. */
public final class Proof {
  private final Contents contents;

  Proof(Contents contents) {
    this.contents = contents;
  }

  /** The files and tables that should be there and are not. */
  public List<Diagnostic> missing() {
    return contents.remarks().faults().stream()
        .filter(fault -> fault.code() == Code.MISSING_PART)
        .toList();
  }

  /** Where the files and the manifests disagree. The costly checks come last, if at all. */
  public List<Diagnostic> doubts() {
    Remarks doubts = new Remarks();
    doubts.add(contents.remarks().faults(), List.of());
    Audit audit = contents.audit(doubts);
    audit.checkSizes();
    if (doubts.faults().isEmpty()) {
      audit.checkChecksums();
    }
    if (doubts.faults().isEmpty() && !pinsEveryFile() && unlisted().isEmpty()) {
      Envelope trial =
          new Envelope(
              Attempt.fresh(contents.feed().name(), "trial"), null, Origin.FILE, Instant.EPOCH);
      audit.checkRows(contents.read(trial, chunk -> {}, new AtomicLong(), doubts));
    }
    return doubts.faults();
  }

  /** The data files that no manifest or sidecar mentions. */
  public List<String> unlisted() {
    return files()
        .filter(file -> contents.claims().covering(file).isEmpty())
        .map(DeliveredFile::name)
        .toList();
  }

  /** Whether a manifest gives the set of files, which sidecars alone do not. */
  public boolean listsEveryFile() {
    return files().allMatch(file -> contents.claims().listAbove(file).isPresent());
  }

  /** Whether no file could be cut short unnoticed: it has a size or a checksum, or is in a zip. */
  public boolean pinsEveryFile() {
    return files()
        .filter(DiskFile.class::isInstance)
        .allMatch(file -> contents.claims().covering(file).stream().anyMatch(Claim::pinsContent));
  }

  private Stream<DeliveredFile> files() {
    return contents.parts().stream().map(PlannedPart::file).distinct();
  }
}
