package dev.ferry.intake.sources;

import java.io.IOException;

/**
 * Gets the runs of one version of one feed. It is made, polled and closed on a thread of its own,
 * and made again after a failure or once a new version is deployed.
 */
public interface FeedSource extends AutoCloseable {

  /**
   * Sends the runs that are due and waits for their reports; if none is, waits up to about a second
   * for one. An exception shows as the stage's problem until a later poll succeeds. The thread is
   * interrupted when the process stops or loses the feed.
   */
  void poll() throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}
}
