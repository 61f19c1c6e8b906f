package dev.ferry.validator;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Predicate;

/**
 * The windows that have work to do. Within a feed they are served strictly in turn, so runs get
 * their verdicts in the order in which they became whole; feeds take turns with each other.
 */
final class WorkQueue {
  private final Map<String, PriorityQueue<Window>> byFeed = new LinkedHashMap<>();
  private long lastTicket;

  /** Puts the window at the back, unless it has a place already or had one before a restart. */
  void add(Window window) {
    if (window.state.ticket == 0) {
      window.state.ticket = ++lastTicket;
      restore(window);
    }
  }

  void restore(Window window) {
    lastTicket = Math.max(lastTicket, window.state.ticket);
    byFeed
        .computeIfAbsent(
            window.attempt().feed(),
            _ -> new PriorityQueue<>(Comparator.comparingLong(it -> it.state.ticket)))
        .add(window);
  }

  /** Gives the next window one step; {@code step} returns whether that window has more to do. */
  void serve(Predicate<Window> step) {
    String feed = byFeed.keySet().iterator().next();
    PriorityQueue<Window> queue = requireNonNull(byFeed.remove(feed));
    Window window = queue.remove();
    if (step.test(window)) {
      queue.add(window);
    }
    if (!queue.isEmpty()) {
      byFeed.put(feed, queue);
    }
  }

  boolean isEmpty() {
    return byFeed.isEmpty();
  }
}
