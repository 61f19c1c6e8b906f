package dev.ferry.wire;

/** What a reader knew about a raw cell. The ordinal is stored, so kinds are only ever appended. */
public enum CellKind {
  /** Text as someone typed it; the field's settings say how to read it. */
  TEXT,
  /** A number in JSON's syntax, from a format that has numbers; no separator setting applies. */
  NUMBER,
  /** {@code true} or {@code false}. */
  BOOLEAN,
  /** An ISO 8601 date, time, or date and time with or without offset; no format applies. */
  TEMPORAL,
  /** A JSON object or array, which a field's {@code path} may look into. */
  NESTED,
  /** A value that is wrong for any type, such as an Excel error; the text is the message. */
  ERROR,
  /** The row ends before this column. */
  MISSING,
  /** A value beyond the last column; its column index means nothing. */
  EXTRA,
  /** The whole row cannot be read; the text is the message, and the column index means nothing. */
  MALFORMED
}
