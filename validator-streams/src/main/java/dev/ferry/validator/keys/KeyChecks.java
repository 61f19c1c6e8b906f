package dev.ferry.validator.keys;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A whole run's key checks, cut into passes that each fit in memory and in a transaction. */
public final class KeyChecks {
  private static final long BYTES_PER_PASS = 24 << 20;

  /** A part as the checks need it; {@code id} is the one its keys were stored under. */
  public record KeyedPart(int id, String table, String name) {}

  /** Takes one pass's faults, which come in the order of parts and rows. */
  public interface Faults {
    void add(Code code, String field, Supplier<Diagnostic> details);
  }

  private record Pass(KeyPlan.Check check, int index, int of) {}

  private final KeyBlocks blocks;
  private final List<KeyedPart> parts;
  private final List<Pass> passes = new ArrayList<>();

  /**
   * Plans the passes.
   *
   * @param parts in the order of publishing, which says which of two rows is the later
   * @param references whether to check foreign keys, which only makes sense if all was read
   */
  public KeyChecks(KeyPlan plan, KeyBlocks blocks, List<KeyedPart> parts, boolean references) {
    this.blocks = blocks;
    this.parts = parts;
    for (KeyPlan.Check check : plan.checks()) {
      if (references || check instanceof KeyPlan.Unique) {
        int count = passesFor(check);
        IntStream.range(0, count).forEach(index -> passes.add(new Pass(check, index, count)));
      }
    }
  }

  public int passes() {
    return passes.size();
  }

  public void run(int number, Faults faults) {
    Pass pass = passes.get(number);
    switch (pass.check) {
      case KeyPlan.Unique unique -> findRepeats(pass, unique, faults);
      case KeyPlan.Reference reference -> findOrphans(pass, reference, faults);
    }
  }

  private int passesFor(KeyPlan.Check check) {
    KeySet held =
        check instanceof KeyPlan.Reference reference ? reference.referenced() : check.keys();
    KeyBlocks.Size size = blocks.sizeOf(held);
    int buckets = Math.max(size.buckets(), blocks.sizeOf(check.keys()).buckets());
    return buckets * (int) (1 + size.bytes() / buckets / BYTES_PER_PASS);
  }

  private void findRepeats(Pass pass, KeyPlan.Unique check, Faults faults) {
    KeySet keys = check.keys();
    String label = keys.label();
    KeyTable seen = new KeyTable();
    for (int index = 0; index < parts.size(); index++) {
      int part = index;
      forEach(
          pass,
          keys,
          part,
          (key, offset, length, hash, row, line) -> {
            int first = seen.addIfAbsent(key, offset, length, hash, part, row);
            if (first != KeyTable.ABSENT) {
              for (Code code : check.codes()) {
                faults.add(
                    code,
                    label,
                    () ->
                        fault(
                                code,
                                repeatOf(seen.placeOf(first), part),
                                keys,
                                keys.describe(key, offset),
                                part)
                            .atRow(row, line));
              }
            }
          });
    }
  }

  private String repeatOf(KeyTable.Place first, int part) {
    String elsewhere = first.part() == part ? "" : " of " + parts.get(first.part()).name();
    return "expected a value that no other row has, but row "
        + first.row()
        + elsewhere
        + " has it too";
  }

  private void findOrphans(Pass pass, KeyPlan.Reference check, Faults faults) {
    KeySet keys = check.keys();
    KeySet referenced = check.referenced();
    KeyTable known = new KeyTable();
    for (int part = 0; part < parts.size(); part++) {
      forEach(
          pass,
          referenced,
          part,
          (key, offset, length, hash, row, line) ->
              known.addIfAbsent(key, offset, length, hash, 0, row));
    }
    String label = keys.label();
    String table = referenced.table().name();
    String message =
        "expected the %s of a row %s, but no row has this one"
            .formatted(referenced.label(), table.isEmpty() ? "of this run" : "in " + table);
    for (int index = 0; index < parts.size(); index++) {
      int part = index;
      forEach(
          pass,
          keys,
          part,
          (key, offset, length, hash, row, line) -> {
            if (!known.contains(key, offset, length, hash)) {
              faults.add(
                  Code.FOREIGN_KEY,
                  label,
                  () ->
                      fault(Code.FOREIGN_KEY, message, keys, keys.describe(key, offset), part)
                          .atRow(row, line));
            }
          });
    }
  }

  private void forEach(Pass pass, KeySet keys, int part, KeyBlocks.Visitor visitor) {
    if (parts.get(part).table.equals(keys.table().name())) {
      blocks.forEach(keys, parts.get(part).id, pass.index, pass.of, visitor);
    }
  }

  private Diagnostic fault(
      Code code, String message, KeySet keys, @Nullable String value, int part) {
    String text =
        value == null
            ? message
            : message + ": " + Diagnostic.cut(value, Diagnostic.MAX_VALUE_LENGTH);
    return Diagnostic.of(Step.VALIDATE, code, text)
        .inPart(parts.get(part).name)
        .inField(keys.label())
        .withValue(value);
  }
}
