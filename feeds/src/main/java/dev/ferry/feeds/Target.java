package dev.ferry.feeds;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL database that a feed's accepted runs are applied to. The URL, user and password may
 * hold {@code ${env:NAME}}.
 *
 * @param tables where each of the feed's tables goes, by its name in the feed
 * @param overwrite Ferry may delete rows that a table held before it first wrote there
 */
public record Target(
    String name,
    String url,
    @Nullable String user,
    @Nullable String password,
    Map<String, TableName> tables,
    boolean overwrite) {

  public static final String RUN_COLUMN = "_ferry_run";
  public static final String PART_COLUMN = "_ferry_part";
  public static final String ROW_COLUMN = "_ferry_row";

  /** With no schema, the connection's search path decides. */
  public record TableName(@Nullable String schema, String name) {}

  public TableName tableFor(Table table) {
    return requireNonNull(tables.get(table.name()));
  }
}
