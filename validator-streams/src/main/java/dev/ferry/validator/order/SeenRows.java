package dev.ferry.validator.order;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.state.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The hash of each released row of a part, by which a repeat is told from a conflict. */
final class SeenRows {
  private static final int PER_BLOCK = 1024;

  // No row has this hash, so it can mark one whose conflict has been reported.
  private static final long DISPUTED = 0;

  private final Store store;
  private final String prefix;
  private ByteBuffer hashes = ByteBuffer.allocate(0);
  private long block = -1;
  private boolean changed;

  SeenRows(Store store, String prefix) {
    this.store = store;
    this.prefix = prefix;
  }

  /** Positions must come in order, with no gaps. */
  void add(long position, long hash) {
    load(position).putLong(hash);
    changed = true;
  }

  /** True once for a position that has come with other content. */
  boolean isNewConflict(long position, long hash) {
    int index = (int) ((position - 1) % PER_BLOCK) * Long.BYTES;
    long known = load(position).getLong(index);
    if (known == hash || known == DISPUTED) {
      return false;
    }
    hashes.putLong(index, DISPUTED);
    changed = true;
    return true;
  }

  void save() {
    if (changed) {
      store.put(prefix + block, Arrays.copyOf(hashes.array(), hashes.position()));
      changed = false;
    }
  }

  private ByteBuffer load(long position) {
    long wanted = (position - 1) / PER_BLOCK;
    if (wanted != block) {
      save();
      block = wanted;
      hashes = ByteBuffer.allocate(PER_BLOCK * Long.BYTES);
      hashes.put(requireNonNullElse(store.get(prefix + block), new byte[0]));
    }
    return hashes;
  }
}
