package dev.ferry.system.pulls;

import dev.ferry.intake.RunInput;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.util.List;
import java.util.function.Consumer;

/** A run of the IDs from 1, which does something else before it is sealed. */
record NumberedRows(String run, Origin origin, int count, Runnable beforeSeal) implements RunInput {

  @Override
  public Seal read(Envelope envelope, Consumer<RawChunk> out) {
    RawChunker rows = new RawChunker(envelope, "", "ids", out);
    for (int id = 1; id <= count; id++) {
      rows.beginRow(id, id, 0);
      rows.cell(rows.column("id"), CellKind.NUMBER, Integer.toString(id));
      rows.endRow();
    }
    rows.flush();
    beforeSeal.run();
    List<Part> parts = List.of(new Part("ids", null, count, null, null, null));
    return new Seal(envelope, parts, List.of(), run, Findings.NONE, List.of(), Submission.by(null));
  }
}
