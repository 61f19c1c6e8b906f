package dev.ferry.state;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Short texts by key, each kept in a store until its time has passed. */
public final class ExpiringEntries {
  private static final int SWEEP_LIMIT = 10_000;

  private record Held(String value, long expiry) {}

  private final Store store;
  private final String values;
  private final String expiries;

  // Scanning from here skips the tombstones of earlier sweeps.
  private long sweptTo;

  public ExpiringEntries(Store store, String name) {
    this.store = store;
    values = name + "/";
    expiries = name + "-expiry/";
  }

  public Optional<String> get(String key) {
    return store.read(values + key, Held.class).map(Held::value);
  }

  public void put(String key, String value, Instant expiry) {
    remove(key);
    Held held = new Held(value, expiry.toEpochMilli());
    store.write(values + key, held);
    store.put(indexKey(held.expiry, key), new byte[0]);
    sweptTo = Math.min(sweptTo, held.expiry);
  }

  public void remove(String key) {
    store
        .read(values + key, Held.class)
        .ifPresent(held -> {
          store.delete(values + key);
          store.delete(indexKey(held.expiry, key));
        });
  }

  /** Removes entries that expired before this moment, a bounded number of them. */
  public void sweep(Instant now) {
    long end = now.toEpochMilli();
    if (end <= sweptTo) {
      return;
    }
    String from = indexKey(sweptTo, "");
    List<Store.Entry> expired = store.range(from, indexKey(end, ""), SWEEP_LIMIT);
    for (Store.Entry entry : expired) {
      store.delete(entry.key());
      store.delete(values + entry.key().substring(from.length()));
    }
    if (expired.size() < SWEEP_LIMIT) {
      sweptTo = end;
    }
  }

  private String indexKey(long expiry, String key) {
    return expiries + Store.sortable(expiry) + key;
  }
}
