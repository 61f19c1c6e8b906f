package dev.ferry.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.normalizer.Normalizer;
import dev.ferry.state.Holdback;
import dev.ferry.validator.Observer;
import dev.ferry.validator.Validator;
import dev.ferry.wire.Message.Watermark;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Senders, the three stages and the logs between them, moved one random step at a time. */
final class World {
  private static final int MAX_STEPS = 100_000;
  private static final int EVENT_PARTITIONS = 2;
  private static final List<Feed> FEEDS = List.of(feed("north"), feed("south"));

  private final Random random;
  private final HandClock clock = new HandClock();
  private final Log intake = new Log();
  private final Log normalized = new Log();
  private final Log validated = new Log();
  private final Outputs outputs = new Outputs();
  private final Holdback holdback = new Holdback();
  private final SimulatedStreams normalizer;
  private final SimulatedStreams validator;
  private final SimulatedWriter writer;
  private final Promises promises;
  private final Deque<Plan> unsent = new ArrayDeque<>();
  private final List<Sender> sending = new ArrayList<>();

  World(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    FeedVersions feeds = FeedVersions.of(FEEDS.toArray(Feed[]::new));
    normalizer = new SimulatedStreams(intake, normalized, store -> new Normalizer(store, feeds));
    validator =
        new SimulatedStreams(
            normalized,
            validated,
            store -> new Validator(store, feeds, feed -> true, clock, Observer.NONE));
    writer = new SimulatedWriter(validated, normalized, outputs, feeds, clock, random);
    for (int attempt = 1 + random.nextInt(8); attempt > 0; attempt--) {
      unsent.add(
          Plan.random(random, FEEDS.get(random.nextInt(2)), Integer.toString(attempt), unsent));
    }
    promises = new Promises(List.copyOf(unsent), outputs);
  }

  private static Feed feed(String name) {
    return FeedLoader.parse(
        """
        name: %s
        fields:
          - {name: id, type: integer}
          - {name: amount, type: integer, constraints: {maximum: 100}}
        primaryKey: [id]
        capacity: {minRows: 0}
        """
            .formatted(name),
        name);
  }

  /** Returns the statuses and codes that were reported. */
  Set<String> runToTheEnd() {
    for (int steps = 0; !unsent.isEmpty() || !sending.isEmpty() || steps < 200; steps++) {
      assertThat(steps).as("steps").isLessThan(MAX_STEPS);
      step();
      promises.check();
    }
    // With no more faults, every attempt must end, and all state must go.
    writer.heal();
    for (int round = 0; round < 4; round++) {
      clock.advance(Duration.ofHours(3));
      IntStream.range(0, EVENT_PARTITIONS).forEach(this::watermark);
      normalizer.drain();
      validator.drain();
      writer.drain();
      purge();
      promises.check();
    }
    promises.checkAllAnswered();
    assertThat(normalizer.keys()).isSubsetOf("watermarks");
    assertThat(validator.keys()).isSubsetOf("watermarks", "format", "last-window");
    assertThat(validated.start()).as("the start of the staging log").isEqualTo(validated.end());
    assertThat(normalized.start()).as("the start of the typed rows").isEqualTo(normalized.end());
    return promises.outcomes();
  }

  private void step() {
    int dice = random.nextInt(100);
    if (dice < 4 && !unsent.isEmpty()) {
      sending.add(new Sender(unsent.remove(), random, clock));
    } else if (dice < 24 && !sending.isEmpty()) {
      Sender sender = sending.get(random.nextInt(sending.size()));
      if (!sender.sendNext(intake)) {
        sending.remove(sender);
      }
    } else if (dice < 28) {
      watermark(random.nextInt(EVENT_PARTITIONS));
    } else if (dice < 31) {
      // An outage: hours pass while whole runs wait in the logs.
      boolean outage = sending.isEmpty() && random.nextInt(4) == 0;
      clock.advance(outage ? Duration.ofHours(2) : Duration.ofMillis(random.nextInt(2000)));
    } else if (dice < 34) {
      purge();
    } else if (dice < 57) {
      normalizer.step(random);
    } else if (dice < 85) {
      validator.step(random);
    } else {
      writer.step();
    }
  }

  private void purge() {
    intake.deleteBelow(normalizer.committed());
    normalized.deleteBelow(
        holdback.deletableBelow(
            validator.committed(), validated.end(), outputs.checkpoint.resumeAt()));
  }

  private void watermark(int source) {
    intake.append(new Watermark(source, EVENT_PARTITIONS, clock.instant()));
  }
}
