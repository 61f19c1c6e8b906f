package dev.ferry.embedded.registry;

import dev.ferry.registry.StoredSchemas;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.jspecify.annotations.Nullable;

/** What a subject's next schema must be able to do. */
enum Compatibility {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean readsOld;
  private final boolean readByOld;
  private final boolean transitive;

  Compatibility(boolean readsOld, boolean readByOld, boolean transitive) {
    this.readsOld = readsOld;
    this.readByOld = readByOld;
    this.transitive = transitive;
  }

  static Compatibility named(@Nullable String name) {
    return Arrays.stream(values())
        .filter(level -> level.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() ->
            Refusal.Reason.BAD_LEVEL.because(
                "compatibility must be one of " + Arrays.toString(values())));
  }

  /** Why the schema cannot follow these versions, oldest first; empty if it can. */
  List<String> objections(Schema next, List<SubjectVersion> history) {
    List<String> objections = new ArrayList<>();
    int first = transitive ? 0 : Math.max(0, history.size() - 1);
    for (SubjectVersion version : history.subList(first, history.size())) {
      Schema old = StoredSchemas.parse(version.schema());
      if (readsOld) {
        objections.addAll(faults(next, old, "it cannot read version " + version.version()));
      }
      if (readByOld) {
        objections.addAll(faults(old, next, "version " + version.version() + " cannot read it"));
      }
    }
    return objections;
  }

  private static List<String> faults(Schema reader, Schema writer, String context) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(f ->
            "%s: %s at %s (%s)".formatted(context, f.getType(), f.getLocation(), f.getMessage()))
        .toList();
  }
}
