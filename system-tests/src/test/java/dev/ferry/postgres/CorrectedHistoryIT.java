package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.system.TestPostgres;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Whatever is accepted, corrected and retracted, the table is that of the runs that still count.
 */
class CorrectedHistoryIT {
  private static final String FIELDS =
      """
      fields: [{name: id, type: integer}, {name: version, type: integer}, {name: note, type: string}]
      primaryKey: [id]
      """;

  private static TestPostgres database;

  enum Kind {
    APPEND("mode: append"),
    UPSERT("mode: upsert"),
    VERSIONED("mode: upsert\nversionField: version"),
    REPLACE("mode: replace");

    final String settings;

    Kind(String settings) {
      this.settings = settings;
    }
  }

  private record Line(int id, int version, String run, int row) {
    String sent() {
      return id + "|" + version + "|from " + run;
    }

    String stored() {
      return sent() + "|" + run + "|" + run + ".csv|" + row;
    }
  }

  private record Run(String id, List<Line> lines) {}

  @BeforeContainer
  static void createDatabase() {
    database = TestPostgres.newDatabase();
  }

  @AfterContainer
  static void dropDatabase() {
    database.close();
  }

  @Property(seed = "6", tries = 40, shrinking = ShrinkingMode.OFF)
  void theTableEqualsTheCorrectedHistory(@ForAll Kind kind, @ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    database.execute("drop table if exists orders");
    MemoryLedger ledger = new MemoryLedger(database, FIELDS + kind.settings, "");
    List<Run> live = new ArrayList<>();
    for (int step = 0; step < 12; step++) {
      Run run = randomRun("r" + step, random);
      String[] lines = run.lines.stream().map(Line::sent).toArray(String[]::new);
      int choice = live.isEmpty() ? 0 : random.nextInt(4);
      if (choice < 2) {
        live.add(run);
        ledger.accept(run.id, lines);
      } else if (choice == 2) {
        ledger.correct(live.set(random.nextInt(live.size()), run).id, run.id, lines);
      } else {
        ledger.retract(live.remove(random.nextInt(live.size())).id);
      }
      int then = random.nextInt(8);
      if (then < 3 && step < 11) {
        continue; // The target falls behind.
      } else if (then == 3) {
        ledger.replay();
      } else {
        ledger.catchUp();
      }
      assertThat(database.rows("select * from orders"))
          .as("after step %s", step)
          .containsExactlyInAnyOrderElementsOf(loadedOneByOne(kind, live));
    }
  }

  private static Run randomRun(String id, Random random) {
    List<Line> lines = new ArrayList<>();
    for (int key = 0; key < 6; key++) {
      if (random.nextBoolean()) {
        lines.add(new Line(key, 8 + random.nextInt(4), id, lines.size() + 2));
      }
    }
    return new Run(id, lines);
  }

  private static List<String> loadedOneByOne(Kind kind, List<Run> runs) {
    List<Line> table = new ArrayList<>();
    for (Run run : runs) {
      if (kind == Kind.REPLACE) {
        table.clear();
      }
      for (Line line : run.lines) {
        if (kind != Kind.APPEND) {
          table.removeIf(
              old -> old.id == line.id && (kind != Kind.VERSIONED || old.version <= line.version));
        }
        if (kind == Kind.APPEND || table.stream().noneMatch(old -> old.id == line.id)) {
          table.add(line);
        }
      }
    }
    return table.stream().map(Line::stored).toList();
  }
}
