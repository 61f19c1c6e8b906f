package dev.ferry.feeds.expression;

/** What an expression gives for one row. */
public sealed interface Outcome {

  /** A value of the class that the expression's {@link FieldType} names, if it is one at all. */
  record Value(Object value) implements Outcome {}

  /** The result is null, or the expression needed the value of a field that is null. */
  record Null() implements Outcome {}

  /** Such as a division by zero. The reason never holds a sensitive value. */
  record Failure(String reason) implements Outcome {}
}
