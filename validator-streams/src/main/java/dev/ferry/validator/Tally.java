package dev.ferry.validator;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.FindingsCollector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts faults that come in row order, and says which of them a report could still show. */
final class Tally {
  // The sender makes up the labels of unknown columns; past this many kinds they share one count.
  private static final int MAX_LABELS = 50;

  private record Kind(Code code, @Nullable String field, @Nullable String rule) {}

  private record Stored(List<Count> counts, int shown) {}

  private final Map<Kind, long[]> counts = new LinkedHashMap<>();
  private int shown;

  Tally() {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  private Tally(Stored stored) {
    stored.counts.forEach(
        c -> counts.put(new Kind(c.code(), c.field(), c.rule()), new long[] {c.count()}));
    shown = stored.shown;
  }

  /** Counts one fault, and returns whether its details are worth keeping. */
  boolean add(Code code, @Nullable String field, @Nullable String rule) {
    Kind kind = new Kind(code, field, rule);
    if (code == Code.UNKNOWN_COLUMN && counts.size() >= MAX_LABELS && !counts.containsKey(kind)) {
      kind = new Kind(code, null, null);
    }
    long count = ++counts.computeIfAbsent(kind, _ -> new long[1])[0];
    boolean show =
        count <= FindingsCollector.MAX_PER_KIND
            && shown < FindingsCollector.MAX_IN_ALL
            && Objects.equals(kind.field, field);
    shown += show ? 1 : 0;
    return show;
  }

  List<Count> counts() {
    List<Count> list = new ArrayList<>();
    counts.forEach(
        (kind, count) -> list.add(new Count(kind.code, kind.field, kind.rule, count[0])));
    return list;
  }

  @JsonValue
  private Stored stored() {
    return new Stored(counts(), shown);
  }
}
