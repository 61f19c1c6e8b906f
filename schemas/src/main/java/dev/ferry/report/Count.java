package dev.ferry.report;

import org.jspecify.annotations.Nullable;

/** How many faults of one kind an attempt has, exactly. */
public record Count(Code code, @Nullable String field, @Nullable String rule, long count) {}
