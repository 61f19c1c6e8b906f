package dev.ferry.intake.pulls;

import dev.ferry.feeds.Capacity;
import dev.ferry.wire.RawChunk;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.InterruptException;

/** Counts what a source gives, and ends the read of one that gives more than the feed may take. */
final class Meter implements Consumer<RawChunk> {
  private final Capacity capacity;
  private long rows;
  private long bytes;

  static final class OverCapacity extends RuntimeException {
    private static final long serialVersionUID = 1;

    OverCapacity(long limit, String unit, String setting) {
      super("the source gave more than " + limit + " " + unit + ", the feed's " + setting);
    }
  }

  Meter(Capacity capacity) {
    this.capacity = capacity;
  }

  @Override
  public void accept(RawChunk chunk) {
    if (Thread.interrupted()) {
      // A JDBC driver would read on to the end.
      throw new InterruptException("the pull was stopped");
    }
    rows += chunk.rows().count();
    bytes += chunk.rows().length();
    if (rows > capacity.maxRows()) {
      throw new OverCapacity(capacity.maxRows(), "rows", "maxRows");
    }
    if (bytes > capacity.maxBytes()) {
      throw new OverCapacity(capacity.maxBytes(), "bytes", "maxBytes");
    }
  }

  long rows() {
    return rows;
  }
}
