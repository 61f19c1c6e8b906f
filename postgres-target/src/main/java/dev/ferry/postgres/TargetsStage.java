package dev.ferry.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ferry.cluster.TargetStatuses;
import dev.ferry.cluster.TopicReader;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Target;
import dev.ferry.stage.Lease;
import dev.ferry.stage.PartitionOwner;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;

/**
 * Runs a worker for each target of each feed on the ledger partitions that this process owns, and
 * wakes it when its feed has news. Two owners of one feed do no harm: the database lets one
 * through.
 */
public final class TargetsStage {
  private static final Duration PAUSE_WITHOUT_TARGETS = Duration.ofMillis(500);

  /** Bounds how long stopping takes. A record ends a poll at once. */
  private static final Duration POLL = Duration.ofMillis(200);

  private record Job(String feed, Target target) {}

  private final StageContext context;
  private final Lease lease;
  private final Map<Job, TargetWorker> workers = new HashMap<>();

  private TargetsStage(StageContext context, Lease lease) {
    this.context = context;
    this.lease = lease;
  }

  public static Stage start(StageContext context) {
    return PartitionOwner.start(
        context,
        "targets",
        context.topics().runs(),
        lease -> new TargetsStage(context, lease).run());
  }

  private void run() {
    lease.ready();
    while (jobs().isEmpty()) {
      if (!lease.pause(PAUSE_WITHOUT_TARGETS)) {
        return;
      }
    }
    Producer<byte[], byte[]> producer = context.cluster().producer(Map.of());
    try {
      followLedger(producer);
    } finally {
      workers.values().forEach(TargetWorker::close);
      producer.close(Duration.ofSeconds(2));
    }
  }

  private void followLedger(Producer<byte[], byte[]> producer) {
    TopicPartition partition = new TopicPartition(context.topics().runs(), lease.partition());
    try (TopicReader ledger = TopicReader.following(context.cluster(), partition)) {
      // Before any worker reads the ledger, so that no record falls between the two.
      ledger.skipToEnd();
      while (lease.isHeld()) {
        matchWorkersToJobs(producer);
        ledger.poll(POLL, record -> wake(new String(record.key(), UTF_8)));
        workers.values().forEach(TargetWorker::supervise);
      }
    }
  }

  private Set<Job> jobs() {
    return context.feeds().all().stream()
        .filter(feed -> Topics.partitionOf(feed.name(), context.partitions()) == lease.partition())
        .flatMap(feed -> feed.targets().stream().map(target -> new Job(feed.name(), target)))
        .collect(toSet());
  }

  private void matchWorkersToJobs(Producer<byte[], byte[]> producer) {
    Set<Job> jobs = jobs();
    if (jobs.equals(workers.keySet())) {
      return;
    }
    for (Job job : List.copyOf(workers.keySet())) {
      if (!jobs.contains(job)) {
        requireNonNull(workers.remove(job)).close();
      }
    }
    TargetStatuses earlier = TargetStatuses.read(context.cluster());
    for (Job job : jobs) {
      if (!workers.containsKey(job)) {
        var status = new StatusPublisher(context, producer, job.feed, job.target.name(), earlier);
        workers.put(job, new TargetWorker(context, job.feed, job.target, status));
      }
    }
  }

  private void wake(String feed) {
    workers.forEach((job, worker) -> {
      if (job.feed.equals(feed)) {
        worker.wake();
      }
    });
  }
}
