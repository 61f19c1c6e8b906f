package dev.ferry.report;

import org.jspecify.annotations.Nullable;

/**
 * One file, pull or stream of events in a run, as it arrived.
 *
 * @param table only in a feed of several tables
 * @param declared what the supplier's manifest said of it, if there was one
 */
public record Part(
    String name,
    @Nullable String table,
    long rows,
    @Nullable Long bytes,
    @Nullable String sha256,
    @Nullable Declared declared) {

  /** A supplier's claims; {@code checksum} is {@code algorithm:hex}. */
  public record Declared(@Nullable Long rows, @Nullable Long bytes, @Nullable String checksum) {}
}
