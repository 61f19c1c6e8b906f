package dev.ferry.validator.rules;

import dev.ferry.report.Code;
import dev.ferry.report.Step;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes what is wrong with one row. Ask for a detail during the call, and only to keep it. */
public interface Violations {

  /** {@code value} is null where there is none to show, or it is sensitive. */
  record Detail(@Nullable String value, String message) {}

  void add(
      Step stage,
      Code code,
      @Nullable String field,
      @Nullable String rule,
      Supplier<Detail> detail);

  /** A rule of severity {@code warning} does not hold; this rejects nothing. */
  void warn(String rule, Supplier<Detail> detail);
}
