package dev.ferry.validator;

import dev.ferry.report.Diagnostic;

/** Is told of every fault as it is found, where a report has only the first of each kind. */
public interface Observer {

  /** Wants nothing, so that no details are worked out beyond those of the report. */
  Observer NONE =
      new Observer() {
        @Override
        public void fault(Diagnostic diagnostic) {}

        @Override
        public void warning(Diagnostic diagnostic) {}
      };

  /** Faults of rows come in row order; those of keys and of the whole run follow. */
  void fault(Diagnostic diagnostic);

  /** A row that fails a rule of severity {@code warning}. */
  void warning(Diagnostic diagnostic);

  default boolean wantsEverything() {
    return this != NONE;
  }
}
