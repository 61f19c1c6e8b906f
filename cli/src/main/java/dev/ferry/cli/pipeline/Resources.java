package dev.ferry.cli.pipeline;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a command has started, closed in reverse order when it ends or the process is told to. */
final class Resources implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Resources.class);

  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private final Thread onSignal = new Thread(this::closeAll, "ferry-shutdown");
  private final CountDownLatch closed = new CountDownLatch(1);

  Resources() {
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  void awaitClose() throws InterruptedException {
    closed.await();
  }

  private synchronized void closeAll() {
    for (AutoCloseable resource; (resource = owned.poll()) != null; ) {
      try {
        resource.close();
      } catch (Exception e) {
        LOG.warn("Could not stop {}", resource, e);
      }
    }
    closed.countDown();
  }

  @Override
  public void close() {
    closeAll();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      // The process is already stopping.
    }
  }
}
