package dev.ferry.feeds.pattern;

import java.util.List;

/** The structure of a pattern. */
sealed interface Term {

  /** One character of those that {@code regex} matches under Java's {@code flags}. */
  record Atom(String regex, int flags) implements Term {}

  record Sequence(List<Term> terms) implements Term {}

  record Choice(List<Term> terms) implements Term {}

  record Repeat(Term term, int least, int most) implements Term {
    static final int UNBOUNDED = -1;
  }

  enum Anchor implements Term {
    START,
    END
  }
}
