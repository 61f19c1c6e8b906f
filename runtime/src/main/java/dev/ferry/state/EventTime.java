package dev.ferry.state;

import dev.ferry.wire.Message.Watermark;
import java.time.Instant;
import java.util.Arrays;

/** How far every partition of the events topic is known to have come: the least watermark. */
public final class EventTime {
  private static final String KEY = "watermarks";

  private record Marks(long[] millis) {}

  private final Store store;
  private long[] millis;

  public EventTime(Store store) {
    this.store = store;
    millis = store.read(KEY, Marks.class).map(Marks::millis).orElse(new long[1]);
  }

  public void advance(Watermark watermark) {
    millis = Arrays.copyOf(millis, Math.max(millis.length, watermark.sources()));
    int source = watermark.source();
    millis[source] = Math.max(millis[source], watermark.time().toEpochMilli());
    store.write(KEY, new Marks(millis));
  }

  /** The epoch until every partition has been heard from. */
  public Instant now() {
    return Instant.ofEpochMilli(Arrays.stream(millis).min().orElseThrow());
  }
}
