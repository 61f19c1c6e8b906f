package dev.ferry.cli;

import dev.ferry.client.Change;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TargetStatuses;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.report.Report;
import dev.ferry.report.TargetStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How far each database has come, as {@code ferry runs} prints it. */
final class TargetListing {
  private final List<Feed> feeds;
  private final TargetStatuses statuses;
  private final Map<String, Long> latest = new HashMap<>();

  /** {@code reports} are recent ones of the ledger: a stage that is not running knows less. */
  TargetListing(Cluster cluster, List<Feed> feeds, List<Report> reports) {
    this.feeds = feeds;
    statuses = TargetStatuses.read(cluster);
    reports.stream()
        .flatMap(report -> Change.of(report).stream())
        .forEach(change -> latest.put(change.report().feed(), change.sequence()));
  }

  void print(ReportPrinter printer) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("FEED", "TARGET", "SEQUENCE", "STATE", "DETAIL"));
    for (Feed feed : feeds) {
      for (Target target : feed.targets()) {
        Optional<TargetStatus> status = statuses.of(feed.name(), target.name());
        if (printer.isJson()) {
          status.ifPresent(printer::printJson);
        }
        lines.add(line(feed.name(), target.name(), status));
      }
    }
    if (!printer.isJson()) {
      Terminal.printTable(printer.out(), lines);
    }
  }

  private List<String> line(String feed, String target, Optional<TargetStatus> status) {
    long end = Math.max(latest.getOrDefault(feed, 0L), status.map(TargetStatus::latest).orElse(0L));
    long reached = status.map(TargetStatus::sequence).orElse(0L);
    String state =
        status
            .filter(known -> known.state() != TargetStatus.State.CURRENT || reached == end)
            .map(known -> known.state().toString())
            .orElse("waiting");
    return List.of(
        feed, target, reached + " of " + end, state, status.map(TargetStatus::problem).orElse(""));
  }
}
