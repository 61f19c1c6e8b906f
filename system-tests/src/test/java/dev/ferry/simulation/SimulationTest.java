package dev.ferry.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * Drives the stages' real cores through seeded crashes, reorderings and clock moves. For more
 * seeds, set {@code ferry.seeds}; to repeat a failure, set {@code ferry.firstSeed} too.
 */
class SimulationTest {
  private static final long FIRST_SEED = Long.getLong("ferry.firstSeed", 1);
  private static final long SEEDS = Long.getLong("ferry.seeds", 300);

  @Test
  void keepsThePromisesWhateverHappens() {
    Set<String> outcomes = new TreeSet<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      try {
        outcomes.addAll(new World(seed).runToTheEnd());
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
    if (SEEDS >= 100) {
      assertThat(outcomes)
          .as("the outcomes that the seeds have led to")
          .contains(
              "accepted",
              "duplicate",
              "run-conflict",
              "row-conflict",
              "deadline",
              "type",
              "maximum",
              "primaryKey",
              "late-events",
              "publish-failed");
    }
  }
}
