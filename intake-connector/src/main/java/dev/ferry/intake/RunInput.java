package dev.ferry.intake;

import dev.ferry.report.Origin;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** One run's input, ready to be read: some files, or a pull. */
public interface RunInput {

  /** The run ID. */
  String run();

  Origin origin();

  /**
   * Reads all of it, part by part and in position order. A fault of the input or its source is a
   * diagnostic in the rows or the seal, never an exception; what {@code out} throws passes through.
   */
  Seal read(Envelope envelope, Consumer<RawChunk> out);

  /** How much has been read, from 0 to 1, where that is known. Any thread may ask. */
  default OptionalDouble progress() {
    return OptionalDouble.empty();
  }
}
