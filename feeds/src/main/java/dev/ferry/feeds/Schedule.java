package dev.ferry.feeds;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** When deliveries are due. */
public interface Schedule {

  /** The first slot after this moment, if there is one. No slot is skipped or doubled by DST. */
  Optional<Instant> nextAfter(Instant moment);

  /** How long after its slot a delivery may arrive. */
  Duration within();

  ZoneId zone();
}
