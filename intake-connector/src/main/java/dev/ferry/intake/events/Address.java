package dev.ferry.intake.events;

import static java.util.Objects.requireNonNull;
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
    if (!isId(feed) || !isId(run)) {
      return new Attempt(feed != null && isId(feed) ? feed : "", "", "");
    }
    String id = requireNonNullElse(attempt, DEFAULT_ATTEMPT);
    return new Attempt(requireNonNull(feed), requireNonNull(run), isId(id) ? id : "");
  }

  private static boolean isId(@Nullable String id) {
    return id != null && Attempt.problemWithId(id).isEmpty();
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
