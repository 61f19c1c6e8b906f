package dev.ferry.simulation;

import dev.ferry.state.MemoryStore;
import dev.ferry.state.StageCore;
import dev.ferry.state.Store;
import dev.ferry.wire.Message;
import dev.ferry.wire.TypedChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** A core under exactly-once processing: offset, state and output commit together or are lost. */
final class SimulatedStreams {
  private final Log input;
  private final Log output;
  private final Function<Store, StageCore> cores;
  private final List<Message> uncommitted = new ArrayList<>();
  private MemoryStore committedStore = new MemoryStore();
  private MemoryStore store;
  private StageCore core;
  private long position;
  private long committed;

  SimulatedStreams(Log input, Log output, Function<Store, StageCore> cores) {
    this.input = input;
    this.output = output;
    this.cores = cores;
    crash();
  }

  void step(Random random) {
    int dice = random.nextInt(100);
    if (dice < 50) {
      process();
    } else if (dice < 75) {
      core.work(uncommitted::add);
    } else if (dice < 95) {
      commit();
    } else {
      crash();
    }
  }

  void drain() {
    for (boolean busy = true; busy; ) {
      busy = core.work(uncommitted::add) || process();
    }
    commit();
  }

  long committed() {
    return committed;
  }

  Set<String> keys() {
    return committedStore.keys();
  }

  private boolean process() {
    boolean any = position < input.end();
    if (any) {
      Message message = input.at(position);
      // Ferry goes by a chunk's size, so one run may have both copied and kept values.
      boolean kept = position % 3 != 0;
      core.accept(
          kept && message instanceof TypedChunk chunk ? chunk.at(position) : message,
          uncommitted::add);
      position++;
    }
    return any;
  }

  private void commit() {
    uncommitted.forEach(output::append);
    uncommitted.clear();
    committedStore = store.copy();
    committed = position;
  }

  private void crash() {
    uncommitted.clear();
    position = committed;
    store = committedStore.copy();
    core = cores.apply(store);
  }
}
