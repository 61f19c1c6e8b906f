package dev.ferry.intake.init;

import java.util.List;
import java.util.OptionalInt;

/** How drafting a feed talks to its user. */
public interface Dialogue {

  /** The index of the chosen answer; empty if nobody is there, or they do not know. */
  OptionalInt ask(String question, List<String> answers);

  /** Tells of something to look at before the feed is used. */
  void warn(String warning);
}
