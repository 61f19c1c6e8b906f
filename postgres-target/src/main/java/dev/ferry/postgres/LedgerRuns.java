package dev.ferry.postgres;

import static java.util.Objects.requireNonNull;

import dev.ferry.client.Change;
import dev.ferry.client.Row;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.report.Report;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;

/** A feed's runs as Kafka has them. It forgets the changes before the last position asked for. */
final class LedgerRuns implements AcceptedRuns, AutoCloseable {
  private final Supplier<RunReader> newReader;
  private final String ledgerId;
  private RunReader reader;
  private List<Change> known = List.of();
  private long end;

  LedgerRuns(Cluster cluster, SchemaRegistry registry, String feed) {
    String ledger = cluster.topics().runs();
    try (Admin admin = cluster.admin()) {
      var topics = Futures.await(admin.describeTopics(List.of(ledger)).allTopicNames());
      ledgerId = requireNonNull(topics.get(ledger)).topicId().toString();
    }
    newReader = () -> new RunReader(cluster, registry, feed);
    reader = newReader.get();
  }

  /** Reads the ledger to its end, and returns the feed's last sequence number. */
  long refresh() {
    List<Change> more = reader.available();
    known = Stream.concat(known.stream(), more.stream()).toList();
    end += more.size();
    return end;
  }

  @Override
  public String ledgerId() {
    return ledgerId;
  }

  @Override
  public List<Change> after(long sequence) {
    if (sequence < end - known.size()) {
      RunReader finished = reader;
      reader = newReader.get();
      finished.close();
      known = List.of();
      end = 0;
      refresh();
    }
    if (sequence > end && sequence > refresh()) {
      throw new Refusal(
          "the database has the feed up to number %s, but the ledger ends at %s; was Kafka restored from an older copy?"
              .formatted(sequence, end));
    }
    int first = known.size() - (int) (end - sequence);
    List<Change> following = known.subList(first, known.size());
    known = known.subList(Math.max(0, first - 1), known.size());
    return following;
  }

  @Override
  public Iterable<Row> rows(Report run, String table) {
    return reader.rows(run, table);
  }

  @Override
  public void requireRetained(List<Report> runs) {
    reader.requireRetained(runs);
  }

  @Override
  public void close() {
    reader.close();
  }
}
