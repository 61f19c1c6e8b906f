package dev.ferry.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Deals out faults. Each is repaired in the background, so the next may come on top of it. */
final class Faults {
  private static final Duration PAUSE = Duration.ofMillis(Long.getLong("ferry.pauseMillis", 2000));
  private static final int AT_ONCE = 3;

  // Longer than a group's session, and than the writer waits for the answer to a commit.
  private static final Duration FREEZE = Duration.ofSeconds(22);

  private enum Kind {
    KILL_STAGE(10),
    KILL_BROKER(3),
    KILL_SENDER(2),
    FREEZE_WRITER(2),
    LOSE_STATE(2),
    REGISTRY_DOWN(1),
    /** Commits time out at the client, and succeed once the brokers wake. */
    FREEZE_BROKERS(1),
    FREEZE_STAGE(3);

    final int weight;

    Kind(int weight) {
      this.weight = weight;
    }
  }

  private interface Action {
    void run() throws Exception;
  }

  private final Deployment deployment;
  private final Traffic traffic;
  private final Random random;
  private final Deque<Kind> deck = new ArrayDeque<>(List.of(Kind.values()));
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final Map<Object, CompletableFuture<Void>> repairs = new HashMap<>();

  Faults(Deployment deployment, Traffic traffic, long seed) {
    this.deployment = deployment;
    this.traffic = traffic;
    random = new Random(seed);
  }

  /** Causes one fault and says which. The first few are one of each kind. */
  String next() throws Exception {
    while (repairs.values().stream().filter(repair -> !repair.isDone()).count() >= AT_ONCE) {
      Thread.sleep(100);
    }
    Thread.sleep(1 + random.nextInt((int) PAUSE.toMillis()));
    Kind kind = draw();
    counts.merge(kind, 1, Integer::sum);
    Object victim =
        switch (kind) {
          case KILL_STAGE -> restart(idle(deployment.stages), service -> {});
          case LOSE_STATE -> restart(idle(deployment.stages), Faults::loseState);
          case REGISTRY_DOWN -> restart(idle(List.of(deployment.registry)), service -> {});
          case KILL_BROKER -> {
            deployment.brokers.forEach(this::awaitRepair);
            yield restart(idle(deployment.brokers), service -> {});
          }
          case KILL_SENDER -> traffic.killASender();
          case FREEZE_WRITER ->
              freeze(idle(deployment.stages.stream().filter(Faults::isWriter).toList()));
          case FREEZE_STAGE -> freeze(idle(deployment.stages));
          case FREEZE_BROKERS -> {
            awaitRepairs();
            for (Service broker : deployment.brokers) {
              broker.process().signal("STOP");
            }
            thawLater(deployment.brokers);
            yield deployment.brokers;
          }
        };
    return kind + " " + victim;
  }

  void awaitRepairs() {
    repairs.values().forEach(CompletableFuture::join);
  }

  Map<?, Integer> counts() {
    return counts;
  }

  private Kind draw() {
    if (deck.isEmpty()) {
      List<Kind> cards = new ArrayList<>();
      Arrays.stream(Kind.values())
          .forEach(kind -> cards.addAll(Collections.nCopies(kind.weight, kind)));
      Collections.shuffle(cards, random);
      deck.addAll(cards);
    }
    return deck.remove();
  }

  private Service idle(List<Service> services) {
    List<Service> well =
        services.stream().filter(s -> !repairs.containsKey(s) || repairs.get(s).isDone()).toList();
    List<Service> choice = well.isEmpty() ? services : well;
    Service service = choice.get(random.nextInt(choice.size()));
    awaitRepair(service);
    assertThat(service.process().isAlive()).as("%s is running", service).isTrue();
    return service;
  }

  private void awaitRepair(Service service) {
    repairs.getOrDefault(service, CompletableFuture.completedFuture(null)).join();
  }

  private static boolean isWriter(Service service) {
    return service.toString().startsWith("writer");
  }

  private Service freeze(Service service) throws IOException, InterruptedException {
    service.process().signal("STOP");
    return repair(service, () -> thawLater(List.of(service)));
  }

  private Service restart(Service service, Consumer<Service> whileDead) {
    service.process().kill();
    whileDead.accept(service);
    return repair(
        service,
        () -> {
          // As a supervisor would, for a process that found Kafka unreachable at its start.
          do {
            service.start();
            while (service.process().isAlive() && service.process().out().isEmpty()) {
              Thread.sleep(100);
            }
          } while (!service.process().isAlive());
        });
  }

  private Service repair(Service service, Action action) {
    Runnable task =
        () -> {
          try {
            action.run();
          } catch (Exception e) {
            throw new IllegalStateException("could not repair " + service, e);
          }
        };
    repairs.put(
        service,
        CompletableFuture.runAsync(task, it -> new Thread(it).start())
            .orTimeout(4, TimeUnit.MINUTES));
    return service;
  }

  private static void thawLater(List<Service> frozen) throws IOException, InterruptedException {
    Thread.sleep(FREEZE);
    for (Service service : frozen) {
      service.process().signal("CONT");
    }
  }

  private static void loseState(Service service) {
    try {
      service.loseState();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
