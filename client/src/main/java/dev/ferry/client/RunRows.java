package dev.ferry.client;

import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Walks through a run's ranges, and checks that Kafka gives just what the ledger recorded. */
final class RunRows implements Iterator<Row> {
  private final Report run;
  private final Iterator<OffsetRange> ranges;
  private final RangeFetcher fetcher;
  private final RowDecoder decoder;
  private Iterator<Row> current = Collections.emptyIterator();

  RunRows(Report run, List<OffsetRange> ranges, RangeFetcher fetcher, RowDecoder decoder) {
    this.run = run;
    this.ranges = ranges.iterator();
    this.fetcher = fetcher;
    this.decoder = decoder;
  }

  static String tableOf(OffsetRange range) {
    return Objects.requireNonNullElse(range.table(), "");
  }

  @Override
  public boolean hasNext() {
    while (!current.hasNext() && ranges.hasNext()) {
      current = new RangeRows(ranges.next());
    }
    return current.hasNext();
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  private final class RangeRows implements Iterator<Row> {
    private final OffsetRange range;
    private final String table;
    private final RangeFetcher.Cursor cursor;
    private long given;

    RangeRows(OffsetRange range) {
      this.range = range;
      table = tableOf(range);
      cursor = fetcher.open(range);
    }

    @Override
    public boolean hasNext() {
      return given < range.rows();
    }

    @Override
    public Row next() {
      ConsumerRecord<byte[], byte[]> record = cursor.next();
      given++;
      if (record == null || (!hasNext() && record.offset() != range.to() - 1)) {
        throw HistoryLostException.ofRows(run, range);
      }
      Row row = new Row(record, table, decoder);
      // A topic that was deleted and filled again has other rows at the same offsets.
      if ((given == 1 || !hasNext()) && !row.belongsTo(run.run())) {
        throw HistoryLostException.ofRows(run, range);
      }
      return row;
    }
  }
}
