package dev.ferry.simulation;

import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.state.MemoryStore;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.StagedRows;
import dev.ferry.writer.core.Checkpoint;
import dev.ferry.writer.core.Setbacks;
import dev.ferry.writer.core.StagingArea;
import dev.ferry.writer.core.Transaction;
import dev.ferry.writer.core.Writer;
import dev.ferry.writer.ledger.Ledger;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;

/** The writer's core, with transactions that fail, or succeed and are reported as failed. */
final class SimulatedWriter {
  private static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Log input;
  private final Log sources;
  private final Outputs outputs;
  private final FeedVersions feeds;
  private final Clock clock;
  private final Random random;
  private Setbacks setbacks = new Setbacks();
  private double failureRate;
  private Writer writer;
  private long position;

  SimulatedWriter(
      Log input, Log sources, Outputs outputs, FeedVersions feeds, Clock clock, Random random) {
    this.input = input;
    this.sources = sources;
    this.outputs = outputs;
    this.feeds = feeds;
    this.clock = clock;
    this.random = random;
    failureRate = random.nextInt(4) == 0 ? 0.7 : 0.1;
    restart();
  }

  void step() {
    step(random.nextInt(100));
  }

  private void step(int dice) {
    try {
      if (dice < 45) {
        read(1 + random.nextInt(20));
      } else if (dice < 85) {
        writer.answerSome();
      } else if (dice < 95) {
        writer.commitProgress();
      } else if (dice < 98) {
        setbacks.forgive();
        restart();
      } else {
        setbacks = new Setbacks();
        restart();
      }
    } catch (Fault _) {
      setbacks.blame("a simulated fault");
      restart();
      read(Integer.MAX_VALUE);
      // Like the real writer it mostly tries again at once, and so may come to park a feed.
      if (random.nextInt(5) > 0) {
        step(dice);
      }
    }
  }

  void heal() {
    failureRate = 0;
    setbacks.forgive();
    restart();
  }

  void drain() {
    read(Integer.MAX_VALUE);
    for (boolean busy = true; busy; ) {
      busy = writer.answerSome();
    }
    writer.commitProgress();
  }

  private void read(int count) {
    for (; count > 0 && position < input.end(); count--, position++) {
      writer.read(position, input.at(position));
    }
  }

  private void restart() {
    Ledger ledger = new Ledger(new MemoryStore());
    outputs.ledger.forEach(entry -> ledger.record(entry.report(), entry.verdictOffset()));
    var parts =
        new Writer.Parts(
            ledger,
            feeds,
            new StagingArea(input, sources),
            new Pending(),
            Duration.ofMinutes(15),
            setbacks,
            new Semaphore(random.nextInt(500)),
            clock);
    writer = new Writer(parts, outputs.checkpoint);
    position = outputs.checkpoint.resumeAt();
  }

  private void maybeFail(double share) {
    if (random.nextDouble() < failureRate * share) {
      throw new Fault();
    }
  }

  private final class Pending implements Transaction {
    private final List<Runnable> effects = new ArrayList<>();

    @Override
    public Output outputFor(Report run) {
      return new Output() {
        @Override
        public void send(String table, StagedRows rows, int part) {
          while (rows.next()) {
            byte[] avro =
                Arrays.copyOfRange(rows.bytes(), rows.offset(), rows.offset() + rows.length());
            Outputs.Row row = new Outputs.Row(run.feed(), run.run(), part, rows.row(), avro);
            outputs.sent.add(row);
            effects.add(() -> outputs.committed.add(row));
          }
          maybeFail(0.5);
        }

        @Override
        public List<OffsetRange> ranges() {
          return List.of();
        }
      };
    }

    @Override
    public void answer(Report report, long verdictOffset) {
      effects.add(() -> outputs.ledger.add(new Outputs.Entry(report, verdictOffset)));
    }

    @Override
    public void alert(Report report) {
      effects.add(() -> outputs.alerts.add(report));
    }

    @Override
    public void list(Attempt attempt, Report report) {
      effects.add(() -> outputs.open.compute(attempt, (key, before) -> report));
    }

    @Override
    public void commit(Checkpoint checkpoint) {
      maybeFail(0.6);
      effects.forEach(Runnable::run);
      effects.clear();
      outputs.checkpoint = checkpoint;
      input.deleteBelow(checkpoint.resumeAt());
      maybeFail(0.4);
    }
  }
}
