package dev.ferry.intake.events;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.wire.Attempt;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an event says that it belongs, before anything is checked. */
record Address(
    @Nullable String feed,
    @Nullable String run,
    @Nullable String attempt,
    @Nullable String table,
    @Nullable String part) {

  private static final String DEFAULT_ATTEMPT = "1";

  /** The attempt, if the event names one properly. */
  Attempt checkedAttempt() {
    return new Attempt(
        checked("feed", feed),
        checked("run", run),
        checked("attempt", requireNonNullElse(attempt, DEFAULT_ATTEMPT)));
  }

  /** As much of the attempt as is fit for a report; the rest is empty. */
  Attempt reportedAttempt() {
    String name = idOrEmpty(feed);
    String id = name.isEmpty() ? "" : idOrEmpty(run);
    return new Attempt(
        name, id, id.isEmpty() ? "" : idOrEmpty(requireNonNullElse(attempt, DEFAULT_ATTEMPT)));
  }

  private static String idOrEmpty(@Nullable String id) {
    return id != null && Attempt.problemWithId(id).isEmpty() ? id : "";
  }

  static String checked(String key, @Nullable String id) {
    if (id == null) {
      throw new BadEvent("the event has no `" + key + "`");
    }
    Optional<String> problem = Attempt.problemWithId(id);
    if (problem.isPresent()) {
      throw new BadEvent("`" + key + "` " + problem.get());
    }
    return id;
  }
}
