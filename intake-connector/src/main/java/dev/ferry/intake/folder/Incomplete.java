package dev.ferry.intake.folder;

import dev.ferry.intake.RunInput;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Origin;
import dev.ferry.report.Step;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A delivery that is not whole: no rows, and a seal that says what it lacks. */
record Incomplete(String run, List<Diagnostic> faults, Submission submission) implements RunInput {
  static Incomplete overdue(String run, List<Diagnostic> lacks, Submission submission) {
    Diagnostic late =
        Diagnostic.of(
            Step.INTAKE, Code.DEADLINE, "the delivery was not whole within manifest.deadline");
    return new Incomplete(run, Stream.concat(Stream.of(late), lacks.stream()).toList(), submission);
  }

  @Override
  public Origin origin() {
    return Origin.FILE;
  }

  @Override
  public Seal read(Envelope envelope, Consumer<RawChunk> out) {
    return Seal.failed(envelope, faults, submission);
  }
}
