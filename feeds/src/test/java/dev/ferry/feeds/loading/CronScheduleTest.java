package dev.ferry.feeds.loading;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CronScheduleTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final List<String> ZONES =
      List.of("Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe");

  /** A field of a cron expression and what it means. */
  private record Part(String text, IntPredicate has) {
    static final Part ANY = new Part("*", value -> true);

    boolean isAny() {
      return text.equals("*");
    }
  }

  private static final List<Part> MINUTES =
      List.of(
          new Part("0", m -> m == 0),
          new Part("*/20", m -> m % 20 == 0),
          new Part("15,45", m -> m % 30 == 15));
  private static final List<Part> HOURS =
      List.of(
          Part.ANY,
          new Part("0", h -> h == 0),
          new Part("2", h -> h == 2),
          new Part("1-3", h -> h >= 1 && h <= 3),
          new Part("23", h -> h == 23),
          new Part("*/7", h -> h % 7 == 0),
          new Part("1-5/2,22", h -> h == 22 || (h < 6 && h % 2 == 1)));
  private static final List<Part> DAYS =
      List.of(
          Part.ANY,
          Part.ANY,
          new Part("31", d -> d == 31),
          new Part("*/10", d -> d % 10 == 1),
          new Part("28-31", d -> d >= 28),
          new Part("2-30/7", d -> d % 7 == 2),
          new Part("1,15,29", d -> d % 14 == 1),
          new Part("1-7", d -> d <= 7));
  private static final List<Part> MONTHS =
      List.of(
          Part.ANY,
          Part.ANY,
          new Part("3-10", m -> m >= 3 && m <= 10),
          new Part("*/2", m -> m % 2 == 1));
  private static final List<Part> WEEKDAYS =
      List.of(
          Part.ANY,
          Part.ANY,
          new Part("0", d -> d == 7),
          new Part("7", d -> d == 7),
          new Part("1-5/2", d -> d <= 5 && d % 2 == 1),
          new Part("0-6", d -> true),
          new Part("0-7", d -> true),
          new Part("0-6/3", d -> d % 3 == 0 || d == 7),
          new Part("*/2", d -> d % 2 == 0 || d == 7),
          new Part("SAT-SUN", d -> d >= 6),
          new Part("MON-FRI", d -> d <= 5),
          new Part("6,0", d -> d >= 6),
          new Part("5-7", d -> d >= 5),
          new Part("0-4", d -> d == 7 || d <= 4),
          new Part("sun-tue", d -> d == 7 || d <= 2));

  @Test
  void aSlotInTheSpringGapIsDueWhenTheClocksJump() {
    assertThat(
            slots("30 2 * * *", BERLIN, Instant.parse("2026-03-28T12:00:00Z"))
                .limit(2)
                .map(Instant::toString))
        .containsExactly("2026-03-29T01:00:00Z", "2026-03-30T00:30:00Z");
  }

  @Test
  void aSlotInTheAutumnOverlapIsDueTheFirstTimeOnly() {
    assertThat(
            slots("30 2 * * *", BERLIN, Instant.parse("2026-10-24T12:00:00Z"))
                .limit(2)
                .map(Instant::toString))
        .containsExactly("2026-10-25T00:30:00Z", "2026-10-26T01:30:00Z");
  }

  @Test
  void waitsForALeapDay() {
    assertThat(
            slots("0 0 29 2 *", ZoneOffset.UTC, Instant.parse("2028-03-01T00:00:00Z")).findFirst())
        .contains(Instant.parse("2032-02-29T00:00:00Z"));
  }

  /** The model watches the clock, and fires when it first shows or has passed a matching time. */
  @Property(tries = 100, seed = "1")
  void agreesWithWatchingTheClock(@ForAll long seed) {
    Random random = new Random(seed);
    List<Part> parts =
        Stream.of(MINUTES, HOURS, DAYS, MONTHS, WEEKDAYS)
            .map(choices -> choices.get(random.nextInt(choices.size())))
            .toList();
    String cron = parts.stream().map(Part::text).collect(joining(" "));
    ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
    Instant sometime =
        Instant.parse("2026-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(3_000)));
    Instant change = zone.getRules().nextTransition(sometime).getInstant();
    Instant start = change.minus(Duration.ofDays(3));
    Instant end = change.plus(Duration.ofDays(35));

    NavigableSet<Instant> expected = new TreeSet<>();
    LocalDateTime seen = LocalDateTime.ofInstant(start, zone);
    for (Instant now = start; now.isBefore(end); now = now.plusSeconds(300)) {
      while (seen.isBefore(LocalDateTime.ofInstant(now, zone))) {
        seen = seen.plusMinutes(5);
        if (matches(parts, seen)) {
          expected.add(now);
        }
      }
    }

    assertThat(slots(cron, zone, start).takeWhile(end::isAfter).toList())
        .as(cron + " in " + zone)
        .isEqualTo(List.copyOf(expected));
    Instant restart = change.plusMillis(random.nextInt(-7_200_000, 7_200_000));
    assertThat(slots(cron, zone, restart).findFirst().filter(end::isAfter))
        .isEqualTo(Optional.ofNullable(expected.higher(restart)));
  }

  private static boolean matches(List<Part> parts, LocalDateTime time) {
    boolean day = parts.get(2).has().test(time.getDayOfMonth());
    boolean weekday = parts.get(4).has().test(time.getDayOfWeek().getValue());
    return parts.getFirst().has().test(time.getMinute())
        && parts.get(1).has().test(time.getHour())
        && parts.get(3).has().test(time.getMonthValue())
        && ((parts.get(2).isAny() || parts.get(4).isAny()) ? day && weekday : day || weekday);
  }

  private static Stream<Instant> slots(String cron, ZoneId zone, Instant after) {
    Schedule schedule = new CronSchedule(cron, zone, Duration.ofHours(1));
    return Stream.iterate(after, last -> schedule.nextAfter(last).orElseThrow()).skip(1);
  }
}
