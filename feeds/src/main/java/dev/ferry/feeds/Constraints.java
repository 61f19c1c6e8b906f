package dev.ferry.feeds;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field's constraints, as in Table Schema. Values are text, as the feed file has them.
 *
 * @param allowed the {@code enum}; empty if any value is allowed
 */
public record Constraints(
    boolean required,
    boolean unique,
    @Nullable String minimum,
    @Nullable String maximum,
    @Nullable Integer minLength,
    @Nullable Integer maxLength,
    @Nullable String pattern,
    List<String> allowed) {

  public static final Constraints NONE =
      new Constraints(false, false, null, null, null, null, null, List.of());
}
