package dev.ferry.intake.readers;

import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a file's trailer record declares.
 *
 * @param rows the number of data rows: the feed's {@code countOffset} is already taken off
 * @param totals by field name
 */
public record Trailer(@Nullable Long rows, Map<String, BigDecimal> totals) {}
