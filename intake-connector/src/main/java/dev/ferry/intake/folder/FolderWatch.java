package dev.ferry.intake.folder;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says when a folder is worth another look: at once where the system reports a change, and now and
 * then in any case, since a network file system reports none.
 */
final class FolderWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FolderWatch.class);
  private static final Duration WAIT = Duration.ofMillis(200);
  private static final Duration IDLE_INTERVAL = Duration.ofSeconds(1);
  private static final Duration LONGEST_REST = Duration.ofSeconds(5);

  /** A busy or crowded folder takes at most a fifth of a core. */
  private static final int REST_PER_WORK = 4;

  private @Nullable WatchService service;
  private boolean changed;
  private long notBefore = System.nanoTime();
  private long due = notBefore;

  FolderWatch(Path folder) {
    try {
      service = folder.getFileSystem().newWatchService();
    } catch (IOException e) {
      LOG.warn(
          "A drop folder cannot be watched, so it is looked at each second: {}", e.getMessage());
    }
  }

  void include(Path folder) {
    if (service != null) {
      try {
        folder.register(
            service, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
      } catch (IOException _) {
        // It is gone, or the system has no watches left; the regular look covers it.
      }
    }
  }

  /** Waits a moment at most, and says whether it is time to look. */
  boolean await() throws InterruptedException {
    long until = changed ? notBefore : Math.max(due, notBefore);
    long wait = Math.min(WAIT.toNanos(), until - System.nanoTime());
    if (service == null || changed) {
      TimeUnit.NANOSECONDS.sleep(wait);
    } else {
      changed = drain(service.poll(wait, TimeUnit.NANOSECONDS));
    }
    long now = System.nanoTime();
    return now >= notBefore && (changed || now >= due);
  }

  /** Notes a look that took this long, and whether it left deliveries waiting. */
  void looked(Duration work, boolean waiting) {
    long now = System.nanoTime();
    changed = false;
    notBefore = now + Math.min(LONGEST_REST.toNanos(), work.toNanos() * REST_PER_WORK);
    due = now + (waiting ? WAIT : IDLE_INTERVAL).toNanos();
  }

  private static boolean drain(@Nullable WatchKey key) {
    if (key == null) {
      return false;
    }
    key.pollEvents();
    key.reset();
    return true;
  }

  @Override
  public void close() throws IOException {
    if (service != null) {
      service.close();
    }
  }
}
