package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.TargetStatus;
import dev.ferry.report.TargetStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetWaitTest {
  private static final Instant START = Instant.EPOCH;

  private final TargetWait wait = new TargetWait(List.of("db"), 5, START, Duration.ofHours(1));

  @Test
  void aLongLoadIsWaitedForAsLongAsItIsHeardFrom() {
    for (int second = 0; second < 600; second += 5) {
      assertThat(hear(second, State.LOADING, 4, 5)).isFalse();
    }
    assertThat(hear(600, State.CURRENT, 5, 5)).isTrue();
    assertThat(wait.problems()).isEmpty();
  }

  @Test
  void aRefusalFromBeforeTheRunOrOfALaterOneIsNotItsOwn() {
    assertThat(hear(0, State.HELD, 3, 4)).isFalse();
    assertThat(hear(1, State.HELD, 5, 6)).isTrue();
    assertThat(wait.problems()).isEmpty();
  }

  @Test
  void aRefusalEndsTheWaitAtOnce() {
    assertThat(hear(0, State.HELD, 3, 5)).isTrue();
    assertThat(wait.problems()).singleElement().asString().startsWith("the cause");
  }

  @Test
  void aDatabaseThatStaysDownIsGivenUp() {
    assertThat(hear(0, State.RETRYING, 4, 5)).isFalse();
    assertThat(hear(19, State.RETRYING, 4, 5)).isFalse();
    assertThat(hear(21, State.RETRYING, 4, 5)).isTrue();
    assertThat(wait.problems()).hasSize(1);
  }

  @Test
  void silenceIsGivenUp() {
    assertThat(wait.isOver(START.plusSeconds(46))).isTrue();
    assertThat(wait.problems()).singleElement().asString().contains("targets stage");
  }

  private boolean hear(int second, State state, long sequence, long latest) {
    Instant now = START.plusSeconds(second);
    String problem = state == State.HELD || state == State.RETRYING ? "the cause" : null;
    wait.hear(new TargetStatus("orders", "db", state, sequence, latest, problem, 0, now), now);
    return wait.isOver(now);
  }
}
