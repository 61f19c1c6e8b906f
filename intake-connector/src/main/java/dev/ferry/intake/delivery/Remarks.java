package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import dev.ferry.wire.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The faults and notes of a delivery, as they are found. */
final class Remarks {
  private static final int MAX_NOTES = 100;
  private static final int NOTE_LENGTH = 1000;
  private static final int NAMES_SHOWN = 5;

  private final Set<Diagnostic> faults = new LinkedHashSet<>();
  private final Set<Map.Entry<Code, String>> faultedParts = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  void fault(Code code, @Nullable String part, String message) {
    Diagnostic fault = Diagnostic.of(Step.INTAKE, code, message);
    faultedParts.add(Map.entry(code, requireNonNullElse(part, "")));
    faults.add(part == null ? fault : fault.inPart(Diagnostic.cut(part, Limits.NAME_LENGTH)));
  }

  void unreadable(String name, IOException failure) {
    if (failure instanceof ZipException || failure instanceof EOFException) {
      fault(
          Code.MALFORMED,
          name,
          "the zip is damaged, cut short or unsafe: " + FileErrors.causeOf(failure));
    } else {
      fault(Code.SOURCE, name, "the file cannot be read: " + FileErrors.causeOf(failure));
    }
  }

  void note(String note) {
    notes.add(Diagnostic.cut(note, NOTE_LENGTH));
  }

  /** Notes something about these files, if there are any. */
  void note(String about, List<String> names) {
    if (!names.isEmpty()) {
      int more = names.size() - NAMES_SHOWN;
      String shown = names.stream().limit(NAMES_SHOWN).collect(joining(", "));
      note(about + shown + (more > 0 ? " and " + more + " more" : ""));
    }
  }

  void add(List<Diagnostic> moreFaults, List<String> moreNotes) {
    faults.addAll(moreFaults);
    moreNotes.forEach(this::note);
  }

  boolean has(Code code, String part) {
    return faultedParts.contains(Map.entry(code, part));
  }

  boolean has(Code code) {
    return faults.stream().anyMatch(fault -> fault.code() == code);
  }

  List<Diagnostic> faults() {
    return List.copyOf(faults);
  }

  List<String> notes() {
    List<String> kept = new ArrayList<>(notes.stream().limit(MAX_NOTES).toList());
    if (notes.size() > MAX_NOTES) {
      kept.add("and " + (notes.size() - MAX_NOTES) + " more notes");
    }
    return kept;
  }
}
