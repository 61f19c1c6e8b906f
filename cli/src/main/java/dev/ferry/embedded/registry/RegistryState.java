package dev.ferry.embedded.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** What the changes so far add up to. An ID resolves for ever, since records may still carry it. */
final class RegistryState {
  /** The subject whose level holds for those that have none of their own. */
  static final String ALL_SUBJECTS = "";

  private final Map<Integer, String> schemas = new HashMap<>();
  private final Map<JsonNode, Integer> ids = new HashMap<>();
  private final SortedMap<String, Subject> subjects = new TreeMap<>();
  private final Map<String, Compatibility> levels = new HashMap<>();
  private long revision;

  /** How many changes have been applied. */
  long revision() {
    return revision;
  }

  /** Applies a change that was decided at this revision, unless another got there first. */
  boolean apply(long decidedAt, Change change) {
    if (decidedAt < revision) {
      return false;
    }
    if (decidedAt > revision) {
      throw Refusal.Reason.STORE_FAILED.because(
          "the registry's topic has lost records; it must never expire or be compacted");
    }
    switch (change) {
      case Change.Registered(SubjectVersion version) -> {
        schemas.putIfAbsent(version.id(), version.schema());
        ids.putIfAbsent(identity(version.schema()), version.id());
        subjects.computeIfAbsent(version.subject(), Subject::new).add(version);
      }
      case Change.Deleted deleted ->
          subject(deleted.subject()).delete(deleted.versions(), deleted.permanent());
      case Change.LevelSet set -> levels.compute(set.subject(), (_, _) -> set.level());
    }
    revision++;
    return true;
  }

  Optional<String> schema(int id) {
    return Optional.ofNullable(schemas.get(id));
  }

  /** A subject that was never used has no versions. */
  Subject subject(String name) {
    return subjects.getOrDefault(name, new Subject(name));
  }

  /** Every subject's versions, in order. */
  Stream<SubjectVersion> versions(boolean withDeleted) {
    return subjects.values().stream().flatMap(subject -> subject.versions(withDeleted).stream());
  }

  Optional<Compatibility> ownLevel(String subject) {
    return Optional.ofNullable(levels.get(subject));
  }

  Compatibility level(String subject) {
    return ownLevel(subject).or(() -> ownLevel(ALL_SUBJECTS)).orElse(Compatibility.BACKWARD);
  }

  Optional<SubjectVersion> find(String subject, Schema schema, boolean withDeleted) {
    int id = idFor(schema);
    return subject(subject).versions(withDeleted).stream()
        .filter(version -> version.id() == id)
        .reduce((older, newer) -> newer);
  }

  List<String> objections(String subject, Schema schema) {
    return level(subject).objections(schema, subject(subject).versions(false));
  }

  /** The subject's version with this schema: the one that it has, or else its next. */
  Decision<SubjectVersion> register(String subject, Schema schema) {
    Optional<SubjectVersion> existing = find(subject, schema, false);
    if (existing.isPresent()) {
      return new Decision<>(existing.get(), null);
    }
    if (subject.isBlank() || subject.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.Reason.BAD_SUBJECT.because("a subject needs a name with no control characters");
    }
    List<String> objections = objections(subject, schema);
    if (!objections.isEmpty()) {
      throw Refusal.Reason.INCOMPATIBLE.because(
          "the schema breaks the %s compatibility of %s: %s"
              .formatted(level(subject), subject, String.join("; ", objections)));
    }
    int id = idFor(schema);
    SubjectVersion next =
        new SubjectVersion(
            subject, subject(subject).nextVersion(), id, schema(id).orElseGet(schema::toString));
    return new Decision<>(next, new Change.Registered(next));
  }

  private int idFor(Schema schema) {
    return ids.getOrDefault(identity(schema.toString()), schemas.size() + 1);
  }

  /** All but the order of keys counts; Avro's canonical form would ignore a decimal's scale. */
  private static JsonNode identity(String schema) {
    return Json.read(schema.getBytes(UTF_8), JsonNode.class);
  }
}
