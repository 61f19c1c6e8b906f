package dev.ferry.postgres;

import static java.util.Objects.requireNonNullElseGet;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.stage.StageContext;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one target of one feed up to date, on a thread of its own so that it holds up no other. */
final class TargetWorker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TargetWorker.class);
  private static final Duration PAUSE_WHEN_DOWN = Duration.ofSeconds(2);
  private static final Duration PAUSE_WHEN_HELD = Duration.ofSeconds(10);
  private static final Duration PAUSE_WHEN_CURRENT = Duration.ofHours(1);

  private final StageContext context;
  private final String feedName;
  private final Target target;
  private final StatusPublisher status;
  private final Environment environment = Environment.ofProcess();
  private final Semaphore news = new Semaphore(0);
  private final Thread thread;
  private @Nullable LedgerRuns runs;
  private volatile @Nullable Sql connection;
  private volatile boolean closed;

  TargetWorker(StageContext context, String feed, Target target, StatusPublisher status) {
    this.context = context;
    this.feedName = feed;
    this.target = target;
    this.status = status;
    thread = new Thread(this::work, "ferry-target-" + feed + "-" + target.name());
    thread.setDaemon(true);
    thread.start();
  }

  /** Makes it look at the ledger and the database now, also if it is waiting to try again. */
  void wake() {
    news.release();
  }

  /** Lets a long load be heard of, and throws if the thread has died. Call it often. */
  void supervise() {
    if (!thread.isAlive()) {
      throw new IllegalStateException(thread.getName() + " has died");
    }
    status.beatIfDue();
  }

  private void work() {
    try {
      while (!closed) {
        news.drainPermits();
        var _ = news.tryAcquire(attempt().toMillis(), TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException _) {
      // It is closed.
    } finally {
      Thread.interrupted();
      forgetLedger();
    }
  }

  /** Returns how long to wait before the next attempt. */
  private Duration attempt() {
    try {
      if (runs == null) {
        runs = new LedgerRuns(context.cluster(), context.registry(), feedName);
      }
      return catchUp(runs);
    } catch (RuntimeException e) {
      if (!closed) {
        LOG.warn("Target {} of feed {} is cut off from Kafka", target.name(), feedName, e);
        forgetLedger();
      }
      return PAUSE_WHEN_DOWN;
    }
  }

  private Duration catchUp(LedgerRuns ledger) {
    long started = System.nanoTime();
    long latest = ledger.refresh();
    Feed feed = context.feeds().current(feedName).orElseThrow();
    if (!feed.targets().contains(target)) {
      return PAUSE_WHEN_DOWN;
    }
    status.attemptBegins(latest);
    try (Sql sql = Database.connect(target, environment)) {
      connection = sql;
      Loader loader = new Loader(sql, feed, target, ledger, context.feeds());
      status.reached(loader.position());
      while (!closed && status.sequence() < latest) {
        status.reached(loader.advance());
      }
      return PAUSE_WHEN_CURRENT;
    } catch (SQLException | RuntimeException e) {
      if (closed) {
        return Duration.ZERO;
      }
      Failure failure = Failure.of(e, feed, target, environment);
      if (!failure.passing() && status.sequence() < latest) {
        status.alert(
            requireNonNullElseGet(
                failure.run(), () -> ledger.after(status.sequence()).getFirst().report()),
            failure.diagnostic());
      }
      status.failed(failure);
      // A large run that is refused near its end must not keep the database busy all day.
      Duration spent = Duration.ofNanos(System.nanoTime() - started);
      return failure.passing() ? PAUSE_WHEN_DOWN : PAUSE_WHEN_HELD.plus(spent.multipliedBy(10));
    }
  }

  private void forgetLedger() {
    LedgerRuns open = runs;
    runs = null;
    if (open != null) {
      open.close();
    }
  }

  /** Stops at once; the database rolls back a load that is under way. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      Sql sql = connection;
      if (sql != null) {
        sql.abort();
      }
      thread.join(5_000);
    } catch (SQLException _) {
      LOG.warn("Could not break the connection to target {} of feed {}", target.name(), feedName);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
