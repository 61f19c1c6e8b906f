package dev.ferry.cli.check;

import dev.ferry.wire.Message;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a producer of messages on a thread of its own, at most a few messages ahead. */
final class Pipe implements AutoCloseable {
  private static final int AHEAD = 8;

  private final BlockingQueue<Supplier<Message>> queue = new ArrayBlockingQueue<>(AHEAD);
  private final Thread thread;
  private volatile boolean closed;

  Pipe(String name, Consumer<Consumer<Message>> producer) {
    thread =
        Thread.ofPlatform().daemon().name("ferry-check-" + name).start(() -> produce(producer));
  }

  /** Waits for the next message. What the producer threw is thrown here, in its place. */
  Message next() {
    try {
      return queue.take().get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the check was interrupted");
    }
  }

  private void produce(Consumer<Consumer<Message>> producer) {
    try {
      producer.accept(message -> put(() -> message));
      throw new IllegalStateException("no message follows the seal");
    } catch (RuntimeException | Error failure) {
      try {
        put(() -> {
          throw failure;
        });
      } catch (CancellationException _) {
        // Nobody is waiting.
      }
    }
  }

  private void put(Supplier<Message> next) {
    try {
      if (!closed) {
        queue.put(next);
        return;
      }
    } catch (InterruptedException _) {
      // Only close interrupts this thread.
    }
    throw new CancellationException();
  }

  /** Stops the producer, and waits until it has let go of its input. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
