package dev.ferry.stage;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Asks Kafka for symptoms of a stall, and reports one that lasts, or that no answer comes. */
final class StallWatch implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final Clock clock;
  private final Periodic timer;
  private volatile Map<String, Instant> firstSeen = Map.of();
  private volatile Instant lastHeard;

  /** A symptom counts as the same one for as long as its text is. */
  StallWatch(String name, Clock clock, Supplier<Set<String>> symptoms) {
    this.clock = clock;
    lastHeard = clock.instant();
    timer = new Periodic(name + "-watch", INTERVAL, () -> note(symptoms.get()));
  }

  private void note(Set<String> symptoms) {
    Instant now = clock.instant();
    firstSeen = symptoms.stream().collect(toMap(identity(), it -> firstSeen.getOrDefault(it, now)));
    lastHeard = now;
  }

  Optional<String> problem() {
    Instant limit = clock.instant().minus(PATIENCE);
    if (lastHeard.isBefore(limit)) {
      return Optional.of("Kafka has not answered since " + lastHeard);
    }
    return firstSeen.entrySet().stream()
        .filter(symptom -> symptom.getValue().isBefore(limit))
        .map(symptom -> symptom.getKey() + " since " + symptom.getValue())
        .findFirst();
  }

  @Override
  public void close() {
    timer.close();
  }
}
