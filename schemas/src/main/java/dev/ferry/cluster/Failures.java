package dev.ferry.cluster;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;

/** Reads the meaning out of the exceptions that Kafka's clients wrap in one another. */
public final class Failures {
  private Failures() {}

  /** Whether another producer with the same transactional ID has taken over. */
  public static boolean isFencing(Throwable failure) {
    return causes(failure)
        .anyMatch(e ->
            e instanceof ProducerFencedException || e instanceof InvalidProducerEpochException);
  }

  /** The message of the innermost cause that has one. */
  public static String rootMessage(Throwable failure) {
    return causes(failure)
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .reduce((outer, inner) -> inner)
        .orElse(failure.toString());
  }

  /** The failure, its cause, and so on. */
  public static Stream<Throwable> causes(Throwable failure) {
    Throwable cause = failure.getCause();
    return Stream.concat(Stream.of(failure), cause == null ? Stream.empty() : causes(cause));
  }
}
