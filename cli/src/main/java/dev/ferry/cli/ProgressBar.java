package dev.ferry.cli;

import dev.ferry.stage.Periodic;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A line on a terminal's standard error that shows how a long run is doing, then disappears. */
final class ProgressBar implements AutoCloseable {
  private static final Duration QUIET_FOR = Duration.ofSeconds(1);
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  private final long start = System.nanoTime();
  private final @Nullable Periodic timer;
  private String activity;
  private Supplier<OptionalDouble> progress;
  private boolean shown;
  private boolean closed;

  ProgressBar(PrintWriter err, String activity, Supplier<OptionalDouble> progress) {
    this.err = err;
    this.activity = activity;
    this.progress = progress;
    timer =
        Terminal.showsProgress()
            ? new Periodic("progress", Duration.ofMillis(200), this::draw)
            : null;
  }

  /** Goes on to something whose progress is not known. */
  synchronized void next(String activity) {
    this.activity = activity;
    progress = OptionalDouble::empty;
  }

  private synchronized void draw() {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    if (closed || elapsed.compareTo(QUIET_FOR) < 0) {
      return;
    }
    StringBuilder line = new StringBuilder(CLEAR_LINE).append(activity);
    progress
        .get()
        .ifPresent(done -> {
          int filled = (int) (Math.min(done, 1) * WIDTH);
          line.append(" [").append("=".repeat(filled)).append(" ".repeat(WIDTH - filled));
          line.append("] ").append((int) (Math.min(done, 1) * 100)).append('%');
        });
    err.print(line.append("  ").append(elapsed.toSeconds()).append(" s"));
    err.flush();
    shown = true;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (timer != null) {
      timer.close();
    }
    if (shown) {
      err.print(CLEAR_LINE);
      err.flush();
    }
  }
}
