package dev.ferry.validator;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.json.Json;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.state.Store;
import dev.ferry.validator.keys.KeyBlocks;
import dev.ferry.validator.order.Sequencer;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Seal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt's state, in memory and under one prefix of the store. */
final class Window {
  private static final String HEADS = "window/";
  private static final int CLEARED_PER_STEP = 32;

  final WindowState state;
  final Feed feed;

  private final Store store;
  private final String prefix;
  private final Map<String, PartState> parts = new LinkedHashMap<>();
  private @Nullable Seal seal;
  private String clearedTo;

  Window(Store store, WindowState state, Feed feed) {
    this.store = store;
    this.state = state;
    this.feed = feed;
    prefix = "window-data/" + Store.sortable(state.id) + "/";
    clearedTo = prefix;
  }

  /** Every window in the store, oldest first. */
  static List<Window> restore(Store store, FeedVersions feeds) {
    List<Window> windows = new ArrayList<>();
    for (Store.Entry head : store.withPrefix(HEADS)) {
      WindowState state = Json.read(head.value(), WindowState.class);
      Window window = new Window(store, state, feeds.version(state.envelope.pinnedVersion()));
      window.seal = store.read(window.prefix + "seal", Seal.class).orElse(null);
      for (Store.Entry entry : store.withPrefix(window.prefix + "part/")) {
        PartState part = Json.read(entry.value(), PartState.class);
        window.parts.put(part.name, part);
      }
      windows.add(window);
    }
    return windows;
  }

  Attempt attempt() {
    return state.envelope.attempt();
  }

  boolean isOfEvents() {
    return state.envelope.origin() == Origin.EVENTS;
  }

  Instant deadline() {
    return state.envelope.receivedAt().plus(feed.manifest().deadline());
  }

  Optional<Seal> seal() {
    return Optional.ofNullable(seal);
  }

  void seal(Seal seal) {
    this.seal = seal;
    store.write(prefix + "seal", seal);
  }

  Collection<PartState> parts() {
    return parts.values();
  }

  Optional<PartState> part(String name) {
    return Optional.ofNullable(parts.get(name));
  }

  PartState addPart(String name, String table) {
    PartState part = new PartState(parts.size(), name, table);
    parts.put(name, part);
    return part;
  }

  /** How many of a part's rows have been released in order. */
  long released(String part) {
    return part(part).map(state -> state.progress.released()).orElse(0L);
  }

  /** The parts that have rows: those of the manifest in its order, then any others by name. */
  List<PartState> partsInOrder() {
    Map<String, PartState> unlisted = new TreeMap<>(parts);
    List<PartState> ordered = new ArrayList<>();
    for (Part listed : seal().map(Seal::parts).orElse(List.of())) {
      Optional.ofNullable(unlisted.remove(listed.name())).ifPresent(ordered::add);
    }
    ordered.addAll(unlisted.values());
    return ordered;
  }

  boolean isWhole() {
    return seal != null
        && seal.parts().stream().allMatch(part -> released(part.name()) >= part.rows());
  }

  Sequencer sequencer(PartState part) {
    return new Sequencer(store, prefix + "rows/" + part.id + "/", part.progress, isOfEvents());
  }

  KeyBlocks keys() {
    return new KeyBlocks(store, prefix + "keys/", state.keySets);
  }

  /** Keeps details until the verdict; a batch at a time, since there may be thousands. */
  void keep(Findings findings) {
    if (!findings.equals(Findings.NONE)) {
      store.write(prefix + "findings/" + Store.sortable(state.findingsStored++), findings);
    }
  }

  void forEachKept(Consumer<Findings> action) {
    if (state.findingsStored > 0) {
      store
          .withPrefix(prefix + "findings/")
          .forEach(kept -> action.accept(Json.read(kept.value(), Findings.class)));
    }
  }

  void save() {
    store.write(HEADS + Store.sortable(state.id), state);
  }

  void save(PartState part) {
    store.write(prefix + "part/" + Store.sortable(part.id), part);
  }

  /** Deletes some of what is stored, and returns whether that was the last of it. */
  boolean clearSome() {
    List<Store.Entry> entries = store.range(clearedTo, Store.after(prefix), CLEARED_PER_STEP);
    for (Store.Entry entry : entries) {
      store.delete(entry.key());
      clearedTo = entry.key();
    }
    if (entries.size() == CLEARED_PER_STEP) {
      return false;
    }
    store.delete(HEADS + Store.sortable(state.id));
    return true;
  }
}
