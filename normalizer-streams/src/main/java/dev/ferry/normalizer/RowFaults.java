package dev.ferry.normalizer;

import dev.ferry.report.Code;
import dev.ferry.report.Step;
import dev.ferry.wire.RowFault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the faults of a row, and describes only the first of each kind in a chunk. */
final class RowFaults {
  private record Key(Code code, int field, @Nullable String label) {}

  /** The faults with one code in one field or column. */
  final class Kind {
    private final RowFault bare;
    private int described;

    private Kind(Key key) {
      // Only here is the raw value at hand, but to users this is a constraint like any other.
      Step step = key.code == Code.REQUIRED ? Step.VALIDATE : Step.NORMALIZE;
      bare = new RowFault(step, key.code, key.field, key.label, null, null);
    }

    void add(String message) {
      add(() -> null, () -> message);
    }

    void add(Supplier<@Nullable String> value, Supplier<String> message) {
      if (described == describedPerKind) {
        row.add(bare);
        return;
      }
      described++;
      row.add(
          new RowFault(
              bare.stage(), bare.code(), bare.field(), bare.label(), value.get(), message.get()));
    }
  }

  private final int describedPerKind;
  private final Map<Key, Kind> kinds = new HashMap<>();
  private final List<RowFault> row = new ArrayList<>();

  RowFaults(int describedPerKind) {
    this.describedPerKind = describedPerKind;
  }

  void beginChunk() {
    kinds.clear();
  }

  void beginRow() {
    row.clear();
  }

  /** The kind with this code, and with a field and label as in {@link RowFault}. */
  Kind kind(Code code, int field, @Nullable String label) {
    return kinds.computeIfAbsent(new Key(code, field, label), Kind::new);
  }

  /** Takes back the faults of this row, so that later ones are described in their place. */
  void retract() {
    for (RowFault fault : row) {
      if (fault.message() != null) {
        kind(fault.code(), fault.field(), fault.label()).described--;
      }
    }
    row.clear();
  }

  List<RowFault> ofRow() {
    return row;
  }
}
