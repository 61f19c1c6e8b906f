package dev.ferry.validator;

import dev.ferry.feeds.Capacity;
import dev.ferry.feeds.Feed;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.report.Step;
import dev.ferry.validator.keys.KeyPlan;
import dev.ferry.validator.order.Sequencer;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Message;
import dev.ferry.wire.Rows;
import dev.ferry.wire.Seal;
import dev.ferry.wire.TypedChunk;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes an open window's chunks and manifest, and releases its rows to be checked. */
final class Reception {
  private static final int MAX_IGNORED_COLUMNS = 50;
  private static final int MAX_CHECKERS = 256;

  private record TableVersion(String version, String table) {}

  private final Observer observer;
  private final Map<TableVersion, TableChecker> checkers = new HashMap<>();

  Reception(Observer observer) {
    this.observer = observer;
  }

  /** Returns why the run must be refused at once, if it must. */
  Optional<Diagnostic> take(Window window, TypedChunk chunk, Consumer<Message> out) {
    if (window.part(chunk.part()).isEmpty() && window.parts().size() == Limits.PARTS) {
      return Optional.of(overCapacity("the run has more than " + Limits.PARTS + " parts"));
    }
    PartState part =
        window.part(chunk.part()).orElseGet(() -> window.addPart(chunk.part(), chunk.table()));
    if (!part.table.equals(chunk.table())) {
      String message = "this part has rows of two tables; give each table its own part";
      return Optional.of(
          Diagnostic.of(Step.VALIDATE, Code.ROW_CONFLICT, message).inPart(part.name));
    }
    // The first by name, whatever the order of arrival.
    part.ignoredColumns.addAll(chunk.ignoredColumns());
    while (part.ignoredColumns.size() > MAX_IGNORED_COLUMNS) {
      part.ignoredColumns.remove(part.ignoredColumns.last());
    }
    sequence(
        window, part, chunk, out, (sequencer, listener) -> sequencer.offer(chunk.rows(), listener));
    return overload(window);
  }

  Optional<Diagnostic> take(Window window, Seal seal) {
    Seal first = window.seal().orElse(null);
    if (first == null) {
      window.seal(seal);
    } else if (!first.parts().equals(seal.parts())
        || !first.totals().equals(seal.totals())
        || !Objects.equals(first.submission().asOf(), seal.submission().asOf())
        || !Objects.equals(first.submission().supersedes(), seal.submission().supersedes())) {
      return Optional.of(
          Diagnostic.of(
              Step.VALIDATE,
              Code.ROW_CONFLICT,
              "two different manifests arrived for this attempt"));
    }
    return overload(window);
  }

  /** Releases some held rows of a part whose gap has closed; false if no part has any. */
  boolean settleSome(Window window, Consumer<Message> out) {
    Optional<PartState> due = window.parts().stream().filter(p -> p.progress.hasWork()).findFirst();
    due.ifPresent(part -> sequence(window, part, null, out, Sequencer::settle));
    return due.isPresent();
  }

  private void sequence(
      Window window,
      PartState part,
      @Nullable TypedChunk from,
      Consumer<Message> out,
      BiConsumer<Sequencer, Sequencer.Listener> step) {
    step.accept(
        window.sequencer(part),
        new Sequencer.Listener() {
          @Override
          public void release(Rows rows) {
            window.state.bytes += rows.length();
            checker(window.feed, part.table).check(window, part, rows, from, observer, out);
          }

          @Override
          public void conflict(long position) {
            window.state.faulty = true;
            part.conflict(position);
          }
        });
    window.save(part);
  }

  private TableChecker checker(Feed feed, String table) {
    if (checkers.size() > MAX_CHECKERS) {
      checkers.clear();
    }
    return checkers.computeIfAbsent(
        new TableVersion(feed.version(), table),
        _ -> new TableChecker(feed, new KeyPlan(feed), feed.table(table)));
  }

  static Optional<Diagnostic> overload(Window window) {
    Capacity capacity = window.feed.capacity();
    double arrived = window.parts().stream().mapToDouble(part -> part.progress.highest()).sum();
    double declared =
        window.seal().stream().flatMap(s -> s.parts().stream()).mapToDouble(Part::rows).sum();
    if (Math.max(arrived, declared) > capacity.maxRows()) {
      return Optional.of(
          overCapacity(
              "the run has more than the "
                  + capacity.maxRows()
                  + " rows that capacity.maxRows allows"));
    }
    // Intake knows the size of files; for the others, the typed rows are the measure.
    long held = window.parts().stream().mapToLong(part -> part.progress.heldBytes()).sum();
    if (window.state.envelope.origin() != Origin.FILE
        && Math.max(window.state.bytes, held) > capacity.maxBytes()) {
      return Optional.of(
          overCapacity(
              "the run has more than the "
                  + capacity.maxBytes()
                  + " bytes that capacity.maxBytes allows"));
    }
    return Optional.empty();
  }

  static Diagnostic overCapacity(String message) {
    return Diagnostic.of(Step.VALIDATE, Code.CAPACITY, message);
  }
}
