package dev.ferry.intake.events;

import static java.util.stream.Collectors.toMap;

import dev.ferry.feeds.Feed;
import dev.ferry.registry.RegistryException;
import dev.ferry.stage.StageContext;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One consumer and one producer, used until either fails. It holds nothing that Kafka does not, so
 * after any failure, even a commit whose outcome is unknown, a new session carries on rightly.
 */
final class IntakeSession implements AutoCloseable {
  private static final Duration WATERMARK_INTERVAL = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(250);

  /** Far below the transaction timeout; the rest of a slow poll is read again. */
  private static final Duration MAX_BATCH_TIME = Duration.ofSeconds(5);

  /** Leaves time for the other partitions, since each try may take long to fail. */
  private static final Duration REGISTRY_PAUSE = Duration.ofSeconds(10);

  /**
   * Lets a large run's events gather, since a transaction for each would cost more than its rows.
   */
  private static final Duration BULK_LINGER = Duration.ofMillis(50);

  private final StageContext context;
  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Outbox outbox;
  private final Watermarks watermarks;
  private final BadEventReports badEvents;
  private final RegistryOutage outage;
  private long nextWatermarks = System.nanoTime();
  private long nextRegistryTry = System.nanoTime();
  private boolean joined;

  IntakeSession(StageContext context, String group, RegistryOutage outage) {
    this.context = context;
    this.outage = outage;
    topic = context.topics().events();
    watermarks = new Watermarks(context.admin(), context.clock());
    badEvents = new BadEventReports(topic, this::ownerOf, context.clock().instant());
    Map<String, Object> settings = context.membership(group);
    settings.put("group.id", group);
    // Eager, so each rebalance places every partition; there is no work in hand to protect.
    settings.put("partition.assignment.strategy", RangeAssignor.class.getName());
    settings.put("auto.offset.reset", "earliest");
    settings.put("max.poll.records", 10_000);
    settings.put("max.partition.fetch.bytes", 2 << 20);
    settings.put("fetch.max.bytes", 8 << 20);
    settings.put("metadata.max.age.ms", 30_000);
    consumer = context.cluster().consumer(settings);
    outbox = new Outbox(context, group + "-" + context.instanceId());
  }

  void join() {
    outbox.takeOver();
    consumer.subscribe(List.of(topic), new Handover());
  }

  /**
   * Polls once, and commits all that comes of it.
   *
   * @return whether that shows the session to work: it has committed, or has been given nothing
   */
  boolean step() {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    boolean watermarksDue = System.nanoTime() - nextWatermarks >= 0;
    if (consumer.assignment().isEmpty()) {
      return joined;
    }
    if (records.isEmpty() && !watermarksDue) {
      return false;
    }
    if (System.nanoTime() - nextRegistryTry >= 0) {
      consumer.resume(consumer.paused());
    }
    take(records);
    badEvents.take(context.clock().instant()).forEach(outbox::send);
    Map<TopicPartition, Long> positions =
        consumer.assignment().stream().collect(toMap(each -> each, consumer::position));
    if (watermarksDue) {
      watermarks.at(positions, consumer.partitionsFor(topic).size()).forEach(outbox::send);
      nextWatermarks = System.nanoTime() + WATERMARK_INTERVAL.toNanos();
    }
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    positions.forEach((each, position) ->
        offsets.put(each, new OffsetAndMetadata(position, badEvents.metadata(each.partition()))));
    boolean linger = outbox.holdsOnlyBulk() && isCaughtUp();
    outbox.commit(offsets, consumer.groupMetadata());
    if (linger) {
      LockSupport.parkNanos(BULK_LINGER.toNanos());
    }
    return true;
  }

  private boolean isCaughtUp() {
    return consumer.assignment().stream()
        .allMatch(each -> consumer.currentLag(each).orElse(0) == 0);
  }

  private void take(ConsumerRecords<byte[], byte[]> records) {
    Lookups lookups = new Lookups(context.feeds(), context.registry());
    EventBatch batch = new EventBatch(lookups, outbox::send, badEvents);
    long stopAt = System.nanoTime() + MAX_BATCH_TIME.toNanos();
    Map<TopicPartition, Long> left =
        AppendOrder.offer(records, record -> System.nanoTime() - stopAt < 0 && add(record, batch));
    batch.finish();
    left.forEach(consumer::seek);
    records.partitions().stream().filter(each -> !left.containsKey(each)).forEach(outage::passed);
  }

  /** Says whether the record is dealt with. If not, its partition waits and the others go on. */
  private boolean add(ConsumerRecord<byte[], byte[]> record, EventBatch batch) {
    Arrival arrival = new Arrival(record.partition(), record.offset(), record.timestamp());
    try {
      batch.add(arrival, record.value());
      watermarks.read(arrival);
      return true;
    } catch (RegistryException e) {
      TopicPartition partition = new TopicPartition(topic, record.partition());
      consumer.pause(List.of(partition));
      outage.blocked(partition, e);
      nextRegistryTry = System.nanoTime() + REGISTRY_PAUSE.toNanos();
      return false;
    }
  }

  private @Nullable String ownerOf(String name) {
    return context.feeds().all().stream()
        .filter(feed -> feed.name().equals(name))
        .findFirst()
        .map(Feed::owner)
        .orElse(null);
  }

  private final class Handover implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      consumer
          .committed(Set.copyOf(partitions))
          .forEach((partition, committed) -> {
            if (committed != null) {
              badEvents.resume(partition.partition(), committed.metadata());
            }
          });
      joined = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      for (TopicPartition partition : partitions) {
        badEvents.release(partition.partition());
        outage.passed(partition);
      }
    }
  }

  /** Hands the partitions to the other members at once, as {@link #close} alone does not. */
  void leave() {
    consumer.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(Duration.ofSeconds(3)));
  }

  @Override
  public void close() {
    try (outbox) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
