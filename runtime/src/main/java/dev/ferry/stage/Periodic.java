package dev.ferry.stage;

import java.time.Duration;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a task on a background thread, again and again, whatever it throws. */
public final class Periodic implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Periodic.class);

  private final Thread thread;

  public Periodic(String name, Duration interval, Runnable task) {
    thread = Thread.ofPlatform().daemon().name(name).start(() -> repeat(interval, task));
  }

  private static void repeat(Duration interval, Runnable task) {
    while (true) {
      try {
        Thread.sleep(interval);
        task.run();
      } catch (InterruptedException | InterruptException _) {
        return;
      } catch (RuntimeException e) {
        LOG.warn("{} failed: {}", Thread.currentThread().getName(), e.toString());
      }
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
