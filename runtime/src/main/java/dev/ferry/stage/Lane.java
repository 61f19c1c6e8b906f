package dev.ferry.stage;

/** The work for one partition, on a thread of its own. It is run again if it throws. */
@FunctionalInterface
public interface Lane {

  /** Works until the lease is no longer held, and looks at it often. */
  void run(Lease lease) throws Exception;
}
