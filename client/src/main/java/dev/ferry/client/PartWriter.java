package dev.ferry.client;

import dev.ferry.wire.Attempt;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of one part of an {@link OpenRun}, in order. Not thread-safe.
 *
 * <p>A value may be null, text, a boolean, any number (a {@code BigDecimal} stays exact), a {@code
 * java.time} date, time or instant (sent as ISO 8601 text, which a field with another {@code
 * format} refuses), a {@code UUID}, an enum, or a list or map of those. It is copied before the
 * call returns.
 */
public final class PartWriter {
  /** A part, as the manifest has it. */
  record Entry(String name, @Nullable String table, long rows, Map<String, String> totals) {}

  private final OpenRun run;
  private final @Nullable String table;
  private final String name;
  private final Map<String, String> totals = new LinkedHashMap<>();
  private List<String> columns = List.of();
  private long rows;

  PartWriter(OpenRun run, @Nullable String table, String name) {
    this.run = run;
    this.table = table;
    this.name = name;
  }

  /**
   * Adds a row, by field name.
   *
   * @throws IllegalArgumentException if a value cannot be written as JSON
   * @throws KafkaException if this or an earlier row could not be sent
   * @throws IllegalStateException if the run is finished or closed, or has failed
   */
  public void send(Map<String, ?> row) {
    run.write(this, event -> event.writeRow(row));
    rows++;
  }

  /** Names the fields of the rows that {@link #sendValues} adds from now on. Returns this part. */
  public PartWriter columns(String... names) {
    List<String> next = List.of(names);
    if (!next.equals(columns)) {
      if (rows > 0) {
        run.flush();
      }
      columns = next;
    }
    return this;
  }

  /**
   * Adds a row with one value for each of the {@link #columns}. It fails as {@link #send} does, and
   * if the number of values is wrong.
   */
  public void sendValues(@Nullable Object... values) {
    run.write(this, event -> event.writeValues(values));
    rows++;
  }

  /** Has Ferry check that a field adds up to this within the part. Returns this part. */
  public PartWriter total(String field, BigDecimal sum) {
    totals.put(field, sum.toPlainString());
    return this;
  }

  @Nullable String table() {
    return table;
  }

  EventWriter beginEvent(Attempt attempt) {
    EventWriter event = new EventWriter(attempt);
    event.beginRows(table, name, rows + 1, columns);
    return event;
  }

  Entry entry() {
    return new Entry(name, table, rows, totals);
  }
}
