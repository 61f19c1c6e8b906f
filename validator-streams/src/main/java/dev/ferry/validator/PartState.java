package dev.ferry.validator;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.FindingsCollector;
import dev.ferry.report.Step;
import dev.ferry.validator.order.Progress;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a window knows of one part. It is stored as JSON, so its field names are a format. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class PartState {
  final int id;
  final String name;
  final String table;
  Progress progress = new Progress();
  Sums sums = new Sums();
  Tally faults = new Tally();
  long conflictCount;
  SortedSet<Long> firstConflicts = new TreeSet<>();
  Map<String, Warned> warnings = new TreeMap<>();
  SortedSet<String> ignoredColumns = new TreeSet<>();

  /** How often a rule of severity {@code warning} failed. */
  record Warned(long rows, long firstRow) {}

  @JsonCreator
  PartState(
      @JsonProperty("id") int id,
      @JsonProperty("name") String name,
      @JsonProperty("table") String table) {
    this.id = id;
    this.name = name;
    this.table = table;
  }

  void conflict(long position) {
    conflictCount++;
    firstConflicts.add(position);
    if (firstConflicts.size() > FindingsCollector.MAX_PER_KIND) {
      firstConflicts.remove(firstConflicts.last());
    }
  }

  Findings conflicts() {
    Diagnostic fault =
        Diagnostic.of(
                Step.VALIDATE, Code.ROW_CONFLICT, "this seq arrived twice, with different content")
            .inPart(name);
    return conflictCount == 0
        ? Findings.NONE
        : new Findings(
            List.of(new Count(Code.ROW_CONFLICT, null, null, conflictCount)),
            firstConflicts.stream().map(position -> fault.atRow(position, 0)).toList());
  }
}
