package dev.ferry.stage;

import java.util.Optional;

/** A running part of the pipeline. It starts when it is made, without waiting to be ready. */
public interface Stage extends AutoCloseable {

  /** Whether it has joined its group and takes work. */
  boolean isReady();

  /** Why it is unhealthy, if it is: it has died, or has work and no longer commits. */
  Optional<String> problem();

  @Override
  void close();
}
