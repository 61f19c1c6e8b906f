package dev.ferry.validator;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Findings;
import dev.ferry.validator.keys.KeyBlocks;
import dev.ferry.validator.keys.KeyCollector;
import dev.ferry.validator.keys.KeyPlan;
import dev.ferry.validator.rules.RowRules;
import dev.ferry.validator.rules.Violations;
import dev.ferry.wire.Message;
import dev.ferry.wire.RowFault;
import dev.ferry.wire.Rows;
import dev.ferry.wire.StagedChunker;
import dev.ferry.wire.TypedChunk;
import dev.ferry.wire.TypedRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks one table's rows as they are released, and stages them while the run is faultless. */
final class TableChecker {
  // Each part has its own quota of details, and the verdict must read them all in one step.
  private static final int MAX_KEPT = 50_000;

  private final Table table;
  private final RowRules rules;
  private final KeyCollector keys;
  private final RowView values;
  private final boolean[] spoiled;
  private final ByteWriter buffer = new ByteWriter(1024);

  TableChecker(Feed feed, KeyPlan plan, Table table) {
    this.table = table;
    rules = new RowRules(feed, table);
    keys = new KeyCollector(plan, table);
    values = new RowView(table.fields());
    spoiled = new boolean[table.fields().size()];
  }

  /** {@code from} is the chunk that the rows are a slice of, unless they have been held. */
  void check(
      Window window,
      PartState part,
      Rows released,
      @Nullable TypedChunk from,
      Observer observer,
      Consumer<Message> out) {
    StagedChunker staged = new StagedChunker(buffer, from);
    TypedRows rows = new TypedRows(released);
    PartFaults faults = new PartFaults(part, rows, observer);
    KeyBlocks blocks = window.keys();
    Consumer<RowView> sums = part.sums.adder(table);
    long firstPosition = 0;
    keys.beginChunk(blocks);
    while (rows.next()) {
      firstPosition = firstPosition == 0 ? rows.position() : firstPosition;
      long faultsBefore = faults.count();
      values.wrap(rows.bytes(), rows.offset());
      if (rows.faults().isEmpty() || takeOver(rows.faults(), faults)) {
        rules.check(values, spoiled, faults);
        keys.add(values, spoiled, rows.row(), rows.line());
        sums.accept(values);
      }
      if (faults.count() == faultsBefore) {
        // Also in a run that is already faulty, since a transform has faults of its own to report.
        rules.stage(values, rows.row(), staged, faults);
      } else {
        Arrays.fill(spoiled, false);
      }
      window.state.faulty |= faults.count() > 0;
      if (staged.isFull()) {
        send(window, part, staged, out);
      }
    }
    send(window, part, staged, out);
    keys.endChunk(blocks, part.id, firstPosition);
    if (window.state.rowFaultsKept < MAX_KEPT) {
      window.state.rowFaultsKept += faults.shown().size();
      window.keep(new Findings(List.of(), faults.shown()));
    }
  }

  /** Takes over the normalizer's faults, and returns whether any field is left to check. */
  private boolean takeOver(List<RowFault> found, PartFaults faults) {
    boolean usable = true;
    for (RowFault fault : found) {
      String field = fault.label();
      if (fault.field() >= 0) {
        spoiled[fault.field()] = true;
        field = table.fields().get(fault.field()).name();
      }
      usable &= fault.field() != RowFault.EVERY_FIELD;
      faults.add(
          fault.stage(),
          fault.code(),
          field,
          null,
          () -> new Violations.Detail(fault.value(), requireNonNullElse(fault.message(), "")));
    }
    return usable;
  }

  private void send(Window window, PartState part, StagedChunker staged, Consumer<Message> out) {
    WindowState state = window.state;
    if (!staged.isEmpty() && !state.faulty && !state.repeat) {
      out.accept(staged.toChunk(state.envelope, state.id, table.name(), part.name));
    }
    staged.clear();
  }
}
