package dev.ferry.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.system.TestPostgres;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.Test;

/**
 * Sends runs to real processes while they are killed, frozen and robbed of their state, and then
 * compares what was sent with what came out. It is no part of {@code verify}; see {@code .ci/soak}.
 */
class FaultSoak {
  private static final int FAULTS = Integer.getInteger("ferry.faults", 8);
  private static final int RUNS = Integer.getInteger("ferry.runs", 80);
  private static final long SEED = Long.getLong("ferry.seed", 1);

  /** After this many faults all must recover by itself, or a later kill could hide a stall. */
  private static final int ROUND = 8;

  /** Enough for a parked feed's next try, and for a sender who then runs it again. */
  private static final Duration RECOVERY = Duration.ofMinutes(5);

  @Test
  void keepsThePromisesUnderFaults() throws Exception {
    try (TestPostgres database = TestPostgres.newDatabase();
        Deployment deployment = new Deployment(database.url());
        Traffic traffic = new Traffic(deployment, SEED)) {
      Faults faults = new Faults(deployment, traffic, SEED);
      Postmortem postmortem = new Postmortem(deployment, traffic);
      for (int fault = 1; fault <= FAULTS; fault++) {
        traffic.allow(RUNS * fault / FAULTS);
        System.out.printf("fault %d, at %s: %s%n", fault, Instant.now(), faults.next());
        if (fault % ROUND == 0 || fault == FAULTS) {
          faults.awaitRepairs();
          traffic.probeEachFeed();
          awaitRecovery(() -> traffic.waiting().isEmpty(), postmortem);
        }
      }

      Checker checker = new Checker(deployment.bootstrap(), database, traffic.finish());
      awaitRecovery(checker::isSettled, postmortem);
      System.out.println(checker.check() + "; faults: " + faults.counts());
      assertThat(deployment.unexpectedExits()).as("processes that stopped by themselves").isEmpty();
    }
  }

  private static void awaitRecovery(Callable<Boolean> recovered, Postmortem postmortem) {
    try {
      await().atMost(RECOVERY).pollInterval(Duration.ofSeconds(2)).until(recovered);
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(
          "stuck " + RECOVERY.toMinutes() + " minutes after the last repair\n" + postmortem.take(),
          e);
    }
  }
}
