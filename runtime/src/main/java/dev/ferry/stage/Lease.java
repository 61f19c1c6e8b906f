package dev.ferry.stage;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * This process's claim on one partition. It is no fence: a frozen process learns late that it has
 * lost its lease, so what a lane writes must be safe against a second owner.
 */
public final class Lease {
  private final int partition;
  private final Supplier<ConsumerGroupMetadata> group;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean ready;
  private volatile @Nullable String problem;

  Lease(int partition, Supplier<ConsumerGroupMetadata> group) {
    this.partition = partition;
    this.group = group;
  }

  public int partition() {
    return partition;
  }

  public boolean isHeld() {
    return ended.getCount() > 0;
  }

  /** Waits for this long, or until the lease ends; returns whether it is still held. */
  public boolean pause(Duration time) {
    try {
      return !ended.await(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  /** The owner's place in its group right now, for committing offsets in a transaction. */
  public ConsumerGroupMetadata groupMetadata() {
    return group.get();
  }

  /** Says that the lane takes work, and that its last failure is over. */
  public void ready() {
    ready = true;
    problem = null;
  }

  /** Fails the health check with this reason, or passes it again if that is null. */
  public void report(@Nullable String problem) {
    this.problem = problem;
  }

  boolean isReady() {
    return ready;
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  void end() {
    ended.countDown();
  }
}
