package dev.ferry.validator;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Part;
import dev.ferry.report.Step;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Seal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a whole run with its manifest and with the feed's idea of a run. */
record ManifestChecks(Window window, Seal seal) {

  /**
   * The faults.
   *
   * @param valuesUsable every value could be typed, without which a total means nothing
   */
  List<Diagnostic> faults(boolean valuesUsable) {
    List<Diagnostic> faults = new ArrayList<>();
    if (window.isOfEvents()) {
      checkParts(faults);
    }
    if (faults.isEmpty() && seal.findings().total() == 0) {
      checkMinRows(faults);
      if (valuesUsable) {
        seal.totals().forEach(total -> checkTotal(total).ifPresent(faults::add));
      }
    }
    return faults;
  }

  /** The table that a listed part belongs to, as far as can be told. */
  Optional<Table> tableOf(Part part) {
    Feed feed = window.feed;
    return window
        .part(part.name())
        .flatMap(state -> feed.findTable(state.table))
        .or(() -> Optional.ofNullable(part.table()).flatMap(feed::findTable))
        .or(() -> feed.tableFor(part.name()));
  }

  // Intake has done the same for files and pulls.
  private void checkParts(List<Diagnostic> faults) {
    Map<String, Long> declared = new HashMap<>();
    seal.parts().forEach(part -> declared.put(part.name(), part.rows()));
    for (PartState part : window.partsInOrder()) {
      Long rows = declared.get(part.name);
      if (rows == null) {
        faults.add(
            fault(Code.UNLISTED_PART, "rows arrived for a part that the manifest does not list")
                .inPart(part.name));
      } else if (part.progress.highest() > rows) {
        String message =
            "the manifest declares %s rows, but seq %s arrived"
                .formatted(rows, part.progress.highest());
        faults.add(fault(Code.ROW_COUNT, message).inPart(part.name));
      }
    }
    Set<String> covered = new HashSet<>();
    seal.parts().forEach(part -> tableOf(part).ifPresent(table -> covered.add(table.name())));
    for (Table table : window.feed.tables()) {
      if (!covered.contains(table.name()) && !table.name().isEmpty()) {
        faults.add(
            fault(
                Code.MISSING_PART,
                "a run needs every table, but the manifest has no part for " + table.name()));
      }
    }
  }

  private void checkMinRows(List<Diagnostic> faults) {
    Feed feed = window.feed;
    long rows = seal.parts().stream().mapToLong(Part::rows).sum();
    long least = feed.capacity().minRowsFor(window.state.envelope.origin(), feed.mode());
    if (rows < least) {
      faults.add(
          fault(
              Code.CAPACITY,
              "the run has %s rows, but capacity.minRows is %s".formatted(rows, least)));
    }
  }

  private Optional<Diagnostic> checkTotal(ControlTotal declared) {
    Sums.Total sum = Sums.Total.ZERO;
    Field field = null;
    for (Table table : window.feed.tables()) {
      int index = new ColumnMatcher(table).fieldOf(declared.field());
      if (index >= 0
          && Sums.isNumeric(table.fields().get(index))
          && covers(declared.table(), table.name())) {
        field = field != null && field.sensitive() ? field : table.fields().get(index);
        for (PartState part : window.partsInOrder()) {
          if (part.table.equals(table.name()) && covers(declared.part(), part.name)) {
            sum = sum.plus(part.sums.of(table, index));
          }
        }
      }
    }
    if (field != null && sum.matches(declared.total())) {
      return Optional.empty();
    }
    String message;
    if (field == null) {
      message = "a total is declared for it, but the feed has no such numeric field";
    } else if (field.sensitive()) {
      message = "the values do not add up to the declared total";
    } else {
      message =
          "expected the values to add up to %s, but they add up to %s"
              .formatted(declared.total(), sum.rounded().toPlainString());
    }
    Diagnostic fault =
        fault(Code.CONTROL_TOTAL, message).inField(field == null ? declared.field() : field.name());
    return Optional.of(declared.part() == null ? fault : fault.inPart(declared.part()));
  }

  private static boolean covers(@Nullable String wanted, String actual) {
    return wanted == null || wanted.equals(actual);
  }

  private static Diagnostic fault(Code code, String message) {
    return Diagnostic.of(Step.VALIDATE, code, message);
  }
}
