package dev.ferry.wire;

import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attempt's manifest, as the validator needs it. For files and pulls it is the last message and
 * lists what intake sent; for events it is the producer's and may come at any time.
 *
 * @param parts in the order of publishing; a part is whole at positions 1 to its {@code rows}
 * @param totals control totals that the validator checks against the typed values
 * @param digest identifies the raw content of a whole delivery; the validator works it out for
 *     events
 * @param findings faults of whole parts, such as a header, a checksum or a failed source
 */
public record Seal(
    Envelope envelope,
    List<Part> parts,
    List<ControlTotal> totals,
    @Nullable String digest,
    Findings findings,
    List<String> notes,
    Submission submission)
    implements Message.OfAttempt {

  /** The seal of an attempt that intake could not even begin to read. */
  public static Seal failed(Envelope envelope, List<Diagnostic> faults, Submission submission) {
    return new Seal(
        envelope, List.of(), List.of(), null, Findings.of(faults), List.of(), submission);
  }

  public Seal pinnedTo(String version) {
    return new Seal(envelope.pinnedTo(version), parts, totals, digest, findings, notes, submission);
  }
}
