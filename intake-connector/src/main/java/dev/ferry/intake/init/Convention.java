package dev.ferry.intake.init;

/** A way of writing values that a sample may leave open, and that a supplier keeps to. */
enum Convention {
  DECIMAL_POINT("the point starts the fraction: 1.234 is about one, and 1,234 over a thousand"),
  DECIMAL_COMMA("the comma starts the fraction: 1,234 is about one, and 1.234 over a thousand"),
  DAY_FIRST("the day comes first: 03/04/2026 is in April"),
  MONTH_FIRST("the month comes first: 03/04/2026 is in March"),
  /** The spelling has only one meaning. */
  NONE("");

  private final String meaning;

  Convention(String meaning) {
    this.meaning = meaning;
  }

  String meaning() {
    return meaning;
  }
}
