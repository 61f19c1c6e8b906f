package dev.ferry.wire;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a numeric field must add up to.
 *
 * @param table if null, every table that has the field
 * @param part if null, the whole run
 */
public record ControlTotal(
    @Nullable String table, @Nullable String part, String field, BigDecimal total) {}
