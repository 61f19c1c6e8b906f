package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchException;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.client.Change;
import dev.ferry.client.Row;
import dev.ferry.client.TestRows;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Target;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.system.TestPostgres;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A feed's history in memory, and the means to load it into a real database. */
final class MemoryLedger implements AcceptedRuns {
  private final TestPostgres database;
  private final List<Feed> versions = new ArrayList<>();
  private final List<Change> changes = new CopyOnWriteArrayList<>();
  private final Map<String, List<Row>> rows = new ConcurrentHashMap<>();
  String id = "ledger";

  /** {@code definition} lacks only a name and targets; {@code settings} are the target's. */
  MemoryLedger(TestPostgres database, String definition, String settings) {
    this.database = database;
    deploy(definition, settings);
  }

  void deploy(String definition, String settings) {
    String target =
        "targets: [{name: db, postgres: {url: '%s', %s}}]".formatted(database.url(), settings);
    versions.add(FeedLoader.parse("name: orders\n" + definition + "\n" + target, "feed.yaml"));
  }

  /**
   * Rows have {@code |} between their cells, and start with {@code table>} in a feed of several.
   */
  void accept(String run, String... lines) {
    correct(null, run, lines);
  }

  void correct(String supersedes, String run, String... lines) {
    List<Row> encoded = new ArrayList<>();
    for (String line : lines) {
      String table = feed().tables().size() == 1 ? "" : line.substring(0, line.indexOf('>'));
      String[] cells = line.substring(table.isEmpty() ? 0 : table.length() + 1).split("\\|", -1);
      List<Field> fields = feed().table(table).outputFields();
      ByteWriter avro = new ByteWriter(64);
      for (int i = 0; i < cells.length; i++) {
        Values.write(
            fields.get(i), cells[i].isEmpty() ? null : Values.parse(fields.get(i), cells[i]), avro);
      }
      encoded.add(TestRows.of(run, table, encoded.size() + 2, avro.toArray()));
    }
    rows.put(run, encoded);
    add(
        Report.builder("orders", run, "1", Status.ACCEPTED)
            .feedVersion(feed().version())
            .mode(feed().mode())
            .parts(List.of(new Part(run + ".csv", null, lines.length, null, null, null)))
            .supersedes(supersedes));
  }

  void retract(String run) {
    add(Report.builder("orders", run, "1", Status.RETRACTED));
  }

  void catchUp() throws SQLException {
    try (Sql sql = connect()) {
      Loader loader = loader(sql);
      long position = loader.position();
      while (position < changes.size()) {
        position = loader.advance();
      }
    }
  }

  void replay() throws SQLException {
    try (Sql sql = connect()) {
      loader(sql).replay();
    }
  }

  /** What a user is told when catching up fails, as it must. */
  String refusal() {
    Failure failure =
        Failure.of(catchException(this::catchUp), feed(), target(), new Environment(Map.of()));
    assertThat(failure.passing()).as(failure.describe("orders")).isFalse();
    return failure.describe("orders");
  }

  private void add(ReportBuilder report) {
    changes.add(Change.of(report.sequence(changes.size() + 1L).build()).orElseThrow());
  }

  private Sql connect() throws SQLException {
    return Database.connect(target(), new Environment(Map.of()));
  }

  private Loader loader(Sql sql) {
    return new Loader(sql, feed(), target(), this, FeedVersions.of(versions.toArray(Feed[]::new)));
  }

  private Feed feed() {
    return versions.getLast();
  }

  private Target target() {
    return feed().targets().getFirst();
  }

  @Override
  public String ledgerId() {
    return id;
  }

  @Override
  public List<Change> after(long sequence) {
    return changes.stream().skip(sequence).toList();
  }

  @Override
  public Iterable<Row> rows(Report run, String table) {
    return rows.get(run.run()).stream().filter(row -> row.table().equals(table)).toList();
  }

  @Override
  public void requireRetained(List<Report> runs) {}
}
