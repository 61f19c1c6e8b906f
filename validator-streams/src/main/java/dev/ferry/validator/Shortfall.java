package dev.ferry.validator;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import dev.ferry.validator.order.Gaps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an open window still lacks, for its listing and for its rejection at the deadline. */
final class Shortfall {
  private static final int MAX_LISTED = 20;
  private static final long BYTES_READ_FOR_LISTING = 1 << 20;
  private static final long BYTES_READ_FOR_REJECTION = 128 << 20;

  private Shortfall() {}

  static List<String> waitingFor(Window window) {
    List<String> waiting = new ArrayList<>();
    if (window.seal().isEmpty()) {
      waiting.add(window.isOfEvents() ? "the manifest" : "the end of the input");
    }
    lacking(window, BYTES_READ_FOR_LISTING).stream()
        .limit(MAX_LISTED)
        .forEach(fault -> waiting.add(fault.part() + ": " + fault.message()));
    return waiting;
  }

  static Diagnostic atDeadline(Window window) {
    String cause =
        window.seal().isPresent()
            ? "rows of its manifest are missing"
            : window.isOfEvents()
                ? "its manifest never arrived"
                : "its sender stopped before the end";
    String message =
        "the run was not whole by its deadline, %s: %s".formatted(window.deadline(), cause);
    return Diagnostic.of(Step.VALIDATE, Code.DEADLINE, message);
  }

  static List<Diagnostic> lacking(Window window) {
    return lacking(window, BYTES_READ_FOR_REJECTION);
  }

  private static List<Diagnostic> lacking(Window window, long budget) {
    Map<String, Long> expected = new LinkedHashMap<>();
    window.seal().ifPresent(seal -> seal.parts().forEach(p -> expected.put(p.name(), p.rows())));
    window.partsInOrder().forEach(part -> expected.putIfAbsent(part.name, part.progress.highest()));
    expected.entrySet().removeIf(part -> window.released(part.getKey()) >= part.getValue());
    List<Diagnostic> faults = new ArrayList<>();
    expected.forEach((name, rows) -> {
      PartState part = window.part(name).orElse(null);
      if (part == null) {
        String message =
            "none of its rows has arrived (seq " + (rows == 1 ? "1" : "1-" + rows) + ")";
        faults.add(Diagnostic.of(Step.VALIDATE, Code.MISSING_PART, message).inPart(name));
      } else {
        Gaps gaps = window.sequencer(part).gaps(rows, 1 + budget / expected.size());
        if (!gaps.isEmpty()) {
          String message = "seq " + gaps + " missing";
          faults.add(Diagnostic.of(Step.VALIDATE, Code.MISSING_ROWS, message).inPart(name));
        }
      }
    });
    return faults;
  }
}
