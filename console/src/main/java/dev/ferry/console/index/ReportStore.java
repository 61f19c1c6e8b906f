package dev.ferry.console.index;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.cluster.Topics;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/** Fetches the whole report behind a summary. */
public record ReportStore(Cluster cluster, RunIndex index) {

  /** A rejection comes with its diagnostics until retention removes them, and then without. */
  public Optional<Report> fetch(Summary summary) {
    if (summary.status() == Status.OPEN) {
      return index.openReport(summary);
    }
    return index
        .fullCopyOf(summary)
        .filter(_ -> summary.status() == Status.REJECTED)
        .flatMap(this::read)
        .or(() -> read(summary.id()));
  }

  private Optional<Report> read(ReportId id) {
    Topics topics = cluster.topics();
    String topic = id.shelf() == ReportId.Shelf.LEDGER ? topics.runs() : topics.rejected();
    TopicPartition partition = new TopicPartition(topic, id.partition());
    List<Report> found = new ArrayList<>();
    try (TopicReader reader = TopicReader.of(cluster, partition)) {
      reader.seek(partition, id.offset());
      reader.readTo(
          Map.of(partition, id.offset() + 1),
          record -> {
            if (record.offset() == id.offset()) {
              found.add(Report.parse(record.value()));
            }
          });
    }
    return found.stream().findFirst();
  }
}
