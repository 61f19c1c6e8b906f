package dev.ferry.feeds.loading;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.ferry.feeds.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;

/**
 * A five-field cron expression. Slots are found on a wall clock that never changes and only then
 * placed in the zone, so that daylight saving can neither skip nor double one.
 */
final class CronSchedule implements Schedule {
  private static final CronParser PARSER =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

  private final ExecutionTime slots;
  private final ZoneId zone;
  private final Duration within;

  /** Throws IllegalArgumentException, with a message for the user, if the cron is wrong. */
  CronSchedule(String cron, ZoneId zone, Duration within) {
    if (cron.strip().split("\\s+").length != 5) {
      throw new IllegalArgumentException(
          "expected five fields (minute, hour, day, month, weekday), as in \"0 6 * * MON-FRI\"");
    }
    // The parser reads SUN as 7, which cannot start a range.
    this.slots = ExecutionTime.forCron(PARSER.parse(cron.replaceAll("(?i)SUN-", "0-")).validate());
    this.zone = zone;
    this.within = within;
    if (nextAfter(Instant.EPOCH).isEmpty()) {
      throw new IllegalArgumentException("\"" + cron + "\" is never due");
    }
  }

  @Override
  public Optional<Instant> nextAfter(Instant moment) {
    LocalDateTime wallClock = LocalDateTime.ofInstant(moment, zone).truncatedTo(ChronoUnit.MINUTES);
    Optional<ZonedDateTime> slot = slots.nextExecution(wallClock.atZone(ZoneOffset.UTC));
    // In the second pass of a repeated hour, the slots ahead on the clock are already over.
    while (slot.isPresent() && !instantOf(slot.get()).isAfter(moment)) {
      slot = slots.nextExecution(slot.get());
    }
    return slot.map(this::instantOf);
  }

  @Override
  public Duration within() {
    return within;
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  /** The first moment at which the zone's clocks show this time or have jumped over it. */
  private Instant instantOf(ZonedDateTime slot) {
    LocalDateTime wallClock = slot.toLocalDateTime();
    ZoneOffsetTransition change = zone.getRules().getTransition(wallClock);
    return change != null && change.isGap()
        ? change.getInstant()
        : wallClock.atZone(zone).toInstant();
  }
}
