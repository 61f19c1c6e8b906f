package dev.ferry.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.cluster.TargetStatuses;
import dev.ferry.console.index.TargetLag;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.report.TargetStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far each database has come, as {@code ferry runs} prints it. */
record TargetListing(List<Line> lines) {

  record Line(
      String feed,
      String target,
      String state,
      long sequence,
      long latest,
      @Nullable String problem) {

    static Line of(String feed, String target, long latest, @Nullable TargetStatus status) {
      // The status may be newer than what was read of the ledger.
      long end = status == null ? latest : Math.max(latest, status.latest());
      TargetLag lag = TargetLag.of(target, end, status);
      return new Line(feed, target, lag.state(), lag.sequence(), end, lag.problem());
    }

    private List<String> cells() {
      return List.of(
          feed, target, sequence + " of " + latest, state, requireNonNullElse(problem, ""));
    }
  }

  /** Reads the ledger too, since a stage that has stopped does not know what it lacks. */
  static TargetListing read(List<Feed> feeds, Reports reports) {
    Map<String, Long> latest = reports.lastSequences();
    TargetStatuses statuses = TargetStatuses.read(reports.cluster());
    List<Line> lines = new ArrayList<>();
    for (Feed feed : feeds) {
      String name = feed.name();
      for (Target target : feed.targets()) {
        TargetStatus status = statuses.of(name, target.name()).orElse(null);
        lines.add(Line.of(name, target.name(), latest.getOrDefault(name, 0L), status));
      }
    }
    return new TargetListing(lines);
  }

  void print(ReportPrinter printer) {
    if (printer.isJson()) {
      lines.forEach(printer::printJson);
      return;
    }
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("FEED", "TARGET", "SEQUENCE", "STATE", "DETAIL"));
    lines.forEach(line -> table.add(line.cells()));
    Terminal.printTable(printer.out(), table);
  }
}
