package dev.ferry.stage;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shares a topic's partitions among processes, and runs a {@link Lane} for each one that this
 * process owns. Its consumer reads nothing, so a lane may work for minutes without being evicted.
 */
public final class PartitionOwner implements Stage {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionOwner.class);

  /** Longer than a heartbeat, so that a lane that was fenced loses its lease before it retries. */
  public static final Duration RETRY_PAUSE = Duration.ofSeconds(3);

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

  private record Running(Lease lease, Thread thread) {}

  private final StageContext context;
  private final String group;
  private final String topic;
  private final Lane lane;
  private final Map<Integer, Running> running = new ConcurrentHashMap<>();
  private final Thread thread;
  private final StallWatch stalls;
  private volatile @Nullable ConsumerGroupMetadata membership;
  private volatile @Nullable String failure;
  private volatile @Nullable KafkaConsumer<byte[], byte[]> member;
  private volatile boolean closing;

  private PartitionOwner(StageContext context, String name, String topic, Lane lane) {
    this.context = context;
    this.topic = topic;
    this.lane = lane;
    group = context.topics().name(name);
    thread = new Thread(this::stayInGroup, group);
    stalls =
        new StallWatch(group, context.clock(), new GroupSymptoms(context, group, topic)::ownerless);
  }

  /** Joins the group {@code <prefix>.<name>}. */
  public static PartitionOwner start(StageContext context, String name, String topic, Lane lane) {
    PartitionOwner owner = new PartitionOwner(context, name, topic, lane);
    owner.thread.start();
    return owner;
  }

  private void stayInGroup() {
    while (!closing) {
      Map<String, Object> settings = context.membership(group);
      settings.put("group.id", group);
      settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
      try (KafkaConsumer<byte[], byte[]> consumer = context.cluster().consumer(settings)) {
        consumer.subscribe(List.of(topic), new Handover(consumer));
        pollUntilClosing(consumer);
        consumer.close(
            CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
                .withTimeout(Duration.ofSeconds(3)));
      } catch (KafkaException e) {
        LOG.error("Lost the group {}", group, e);
        failure = e.getMessage();
        LockSupport.parkNanos(closing ? 0 : RETRY_PAUSE.toNanos());
      } finally {
        stop(List.copyOf(running.keySet()));
      }
    }
  }

  private void pollUntilClosing(KafkaConsumer<byte[], byte[]> consumer) {
    member = consumer;
    try {
      while (!closing) {
        consumer.poll(Duration.ofMinutes(1));
      }
    } catch (WakeupException _) {
      // Only close wakes it.
    }
  }

  private final class Handover implements ConsumerRebalanceListener {
    private final KafkaConsumer<byte[], byte[]> consumer;
    private boolean firstAssignment = true;

    Handover(KafkaConsumer<byte[], byte[]> consumer) {
      this.consumer = consumer;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      consumer.pause(partitions);
      partitions.forEach(partition -> consumer.seek(partition, 0));
      ConsumerGroupMetadata joined = consumer.groupMetadata();
      List<Running> added = partitions.stream().map(p -> prepare(p.partition())).toList();
      membership = joined;
      failure = null;
      added.forEach(owned -> owned.thread.start());
      // A partition moves in two rebalances, and the member that gives it up asks for the second.
      // If this one died in between, its return starts none, and the partition would have no owner.
      if (firstAssignment && partitions.size() < context.partitions()) {
        consumer.enforceRebalance("a handover may be half done");
      }
      firstAssignment = false;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      stop(partitions.stream().map(TopicPartition::partition).toList());
    }
  }

  private Running prepare(int partition) {
    Lease lease = new Lease(partition, () -> requireNonNull(membership));
    Thread.Builder worker = Thread.ofPlatform().daemon().name(group + "-" + partition);
    Running owned = new Running(lease, worker.unstarted(() -> work(lease)));
    running.put(partition, owned);
    return owned;
  }

  private void work(Lease lease) {
    do {
      try {
        lane.run(lease);
      } catch (Throwable e) {
        LOG.error("Partition {} of {} failed", lease.partition(), group, e);
        lease.report("partition " + lease.partition() + " failed: " + e.getMessage());
      }
    } while (lease.isHeld() && lease.pause(RETRY_PAUSE));
  }

  private void stop(List<Integer> partitions) {
    List<Running> stopping =
        partitions.stream().map(running::remove).filter(Objects::nonNull).toList();
    stopping.forEach(owned -> owned.lease.end());
    for (Running owned : stopping) {
      if (!join(owned.thread, STOP_PATIENCE)) {
        owned.thread.interrupt();
        join(owned.thread, STOP_PATIENCE);
      }
    }
  }

  private static boolean join(Thread thread, Duration patience) {
    try {
      thread.join(patience.toMillis());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }

  @Override
  public boolean isReady() {
    return membership != null && running.values().stream().allMatch(owned -> owned.lease.isReady());
  }

  @Override
  public Optional<String> problem() {
    if (!thread.isAlive()) {
      return Optional.of("it has stopped");
    }
    return Optional.ofNullable(failure)
        .or(stalls::problem)
        .or(() -> running.values().stream().flatMap(r -> r.lease.problem().stream()).findFirst());
  }

  @Override
  public void close() {
    closing = true;
    stalls.close();
    running.values().forEach(owned -> owned.lease.end());
    Optional.ofNullable(member).ifPresent(KafkaConsumer::wakeup);
    join(thread, STOP_PATIENCE.multipliedBy(3));
  }
}
