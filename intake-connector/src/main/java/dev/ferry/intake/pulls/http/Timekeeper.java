package dev.ferry.intake.pulls.http;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The time, and a way to let it pass. */
interface Timekeeper {
  Timekeeper REAL =
      new Timekeeper() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public void sleep(Duration duration) throws InterruptedException {
          TimeUnit.NANOSECONDS.sleep(duration.toNanos());
        }
      };

  Instant now();

  void sleep(Duration duration) throws InterruptedException;
}
