package dev.ferry.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.system.TestPostgres;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Sends runs to real processes while they are killed, frozen and robbed of their state, and then
 * compares what was sent with what came out. It is no part of {@code verify}; see {@code .ci/soak}.
 */
class FaultSoak {
  private static final int FAULTS = Integer.getInteger("ferry.faults", 8);
  private static final int RUNS = Integer.getInteger("ferry.runs", 80);
  private static final long SEED = Long.getLong("ferry.seed", 1);

  @Test
  void keepsThePromisesUnderFaults() throws Exception {
    try (TestPostgres database = TestPostgres.newDatabase();
        Deployment deployment = new Deployment(database.url());
        Traffic traffic = new Traffic(deployment, SEED)) {
      Faults faults = new Faults(deployment, traffic, SEED);
      for (int fault = 1; fault <= FAULTS; fault++) {
        traffic.allow(RUNS * fault / FAULTS);
        System.out.printf(
            "fault %d, after %d runs: %s%n", fault, traffic.finished(), faults.next());
      }
      faults.awaitRepairs();
      await().atMost(Duration.ofMinutes(10)).until(() -> traffic.finished() >= RUNS);
      List<Sent> sent = traffic.finish();

      Checker checker = new Checker(deployment.bootstrap(), database, sent);
      await()
          .atMost(Duration.ofMinutes(4))
          .pollInterval(Duration.ofSeconds(5))
          .until(checker::isSettled);
      System.out.println(checker.check() + "; faults: " + faults.counts());
      assertThat(deployment.unexpectedExits()).as("processes that stopped by themselves").isEmpty();
    }
  }
}
