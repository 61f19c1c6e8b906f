package dev.ferry.intake.events;

import dev.ferry.stage.Purger;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the events topic into the intake topic, exactly once, for as long as it runs. */
public final class EventIntakeStage implements Stage {
  private static final Logger LOG = LoggerFactory.getLogger(EventIntakeStage.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

  /** A healthy intake commits its watermarks every few seconds, even with no events. */
  private static final Duration STALL = Duration.ofSeconds(60);

  private final StageContext context;
  private final String group;
  private final Purger purger;
  private final Thread thread;
  private final RegistryOutage outage = new RegistryOutage();
  private volatile long lastProgress = System.nanoTime();
  private volatile @Nullable String lastFailure;
  private volatile boolean ready;
  private volatile boolean closing;

  private EventIntakeStage(StageContext context) {
    this.context = context;
    group = context.topics().name("event-intake");
    purger = new Purger(context, new Purger.Input(group, context.topics().events()));
    thread = new Thread(this::run, group);
  }

  /** Joins the group {@code <prefix>.event-intake}. */
  public static EventIntakeStage start(StageContext context) {
    EventIntakeStage stage = new EventIntakeStage(context);
    stage.thread.start();
    return stage;
  }

  private void run() {
    while (!closing) {
      try (IntakeSession session = new IntakeSession(context, group, outage)) {
        session.join();
        while (!closing) {
          if (session.step()) {
            lastProgress = System.nanoTime();
            lastFailure = null;
            ready = true;
          }
        }
        session.leave();
      } catch (RuntimeException e) {
        ready = false;
        lastFailure = e.toString();
        if (!closing) {
          LOG.warn("Event intake starts again from its last commit", e);
          LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
      }
    }
  }

  @Override
  public boolean isReady() {
    return ready;
  }

  @Override
  public Optional<String> problem() {
    if (!thread.isAlive()) {
      return Optional.of("it has stopped");
    }
    long seconds = Duration.ofNanos(System.nanoTime() - lastProgress).toSeconds();
    if (seconds < STALL.toSeconds()) {
      return outage.problem();
    }
    String failure = lastFailure;
    return Optional.of(
        "it has committed nothing for " + seconds + " s" + (failure == null ? "" : ": " + failure));
  }

  @Override
  public void close() {
    closing = true;
    try (purger) {
      thread.join(STOP_PATIENCE.toMillis());
      thread.interrupt();
      thread.join(STOP_PATIENCE.toMillis());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
