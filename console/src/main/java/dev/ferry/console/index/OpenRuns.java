package dev.ferry.console.index;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The runs that are still open, by the key of their attempt. */
final class OpenRuns {
  final NavigableMap<ReportId, Summary> listed = new TreeMap<>();

  private final Map<String, Report> reports = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  static String keyOf(Report report) {
    return new Attempt(report.feed(), report.run(), report.attempt()).key();
  }

  void put(Report report) {
    remove(keyOf(report));
    reports.put(keyOf(report), report);
    listed.put(idOf(report), Summary.of(idOf(report), report));
    counts.merge(report.feed(), 1, Integer::sum);
  }

  void putIfAbsent(Report report) {
    if (!reports.containsKey(keyOf(report))) {
      put(report);
    }
  }

  void remove(String key) {
    Report report = reports.remove(key);
    if (report != null) {
      listed.remove(idOf(report));
      counts.computeIfPresent(report.feed(), (feed, count) -> count == 1 ? null : count - 1);
    }
  }

  Optional<Report> reportOf(String key) {
    return Optional.ofNullable(reports.get(key));
  }

  int countOf(String feed) {
    return counts.getOrDefault(feed, 0);
  }

  private static ReportId idOf(Report report) {
    long began = requireNonNullElse(report.receivedAt(), Instant.EPOCH).toEpochMilli();
    long hash = Hashing.xxh3_64().hashCharsToLong(keyOf(report));
    return new ReportId(began, ReportId.Shelf.OPEN, 0, hash >>> 8);
  }
}
