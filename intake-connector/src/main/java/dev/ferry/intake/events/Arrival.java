package dev.ferry.intake.events;

import java.time.Instant;

/** Where and when the broker appended an event. */
record Arrival(int partition, long offset, long appendMillis) {
  Instant time() {
    return Instant.ofEpochMilli(appendMillis);
  }
}
