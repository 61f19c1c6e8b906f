package dev.ferry.validator.order;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.state.Store;
import dev.ferry.wire.Rows;
import dev.ferry.wire.TypedRows;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Releases a part's rows in position order, each once. Rows that come in order pass straight
 * through. Those beyond a gap are held in the store, in fragments that never span two blocks of
 * positions, so that closing a gap reads only the block that it is in.
 */
public final class Sequencer {
  private static final int BLOCK = 2048;
  private static final int RELEASE_BYTES = 8 << 20;

  /** Takes what a sequencer finds. */
  public interface Listener {
    /** The next rows of the part. */
    void release(Rows rows);

    /** A position that has come twice with different content; told once. */
    void conflict(long position);
  }

  private final Store store;
  private final String held;
  private final SeenRows seen;
  private final Progress progress;
  private final boolean hashed;

  /** {@code hashed} says whether rows have hashes; only events do, as only they can conflict. */
  public Sequencer(Store store, String prefix, Progress progress, boolean hashed) {
    this.store = store;
    this.progress = progress;
    this.hashed = hashed;
    held = prefix + "held/";
    seen = new SeenRows(store, prefix + "seen/");
  }

  public void offer(Rows chunk, Listener listener) {
    long releasedBefore = progress.released;
    ByteWriter fragment = new ByteWriter(0);
    long fragmentBlock = -1;
    int start = 0;
    int end = 0;
    for (TypedRows rows = new TypedRows(chunk); rows.next(); ) {
      long position = rows.position();
      progress.highest = Math.max(progress.highest, position);
      if (position <= releasedBefore) {
        compare(rows, listener);
      } else if (position == progress.released + 1) {
        start = progress.released == releasedBefore ? rows.start() : start;
        end = rows.end();
        advance(rows);
      } else {
        if (blockOf(position) != fragmentBlock) {
          hold(fragmentBlock, fragment);
          fragmentBlock = blockOf(position);
        }
        rows.copyTo(fragment);
        progress.heldRows++;
      }
    }
    hold(fragmentBlock, fragment);
    seen.save();
    if (progress.released > releasedBefore) {
      if (progress.heldRows > 0 && !progress.unsettled) {
        progress.unsettled = true;
        progress.settleFrom = blockOf(releasedBefore + 1);
      }
      listener.release(
          new Rows(chunk.bytes(), start, end - start, (int) (progress.released - releasedBefore)));
    }
  }

  /** Releases what is due in one block of held rows, and drops the fragments that are spent. */
  public void settle(Listener listener) {
    long block = progress.settleFrom;
    long releasedBefore = progress.released;
    if (blockOf(releasedBefore + 1) == block) {
      releaseFrom(block, listener);
    }
    dropSpent(block, listener);
    seen.save();
    if (progress.heldRows == 0) {
      progress.unsettled = false;
    } else if (blockOf(progress.released + 1) > block) {
      progress.settleFrom++;
    } else {
      progress.unsettled = progress.released > releasedBefore;
    }
  }

  /**
   * The first gaps among positions 1 to {@code rows}, from a look at {@code budget} bytes of rows.
   */
  public Gaps gaps(long rows, long budget) {
    Gaps gaps = new Gaps(progress.released, rows);
    SortedSet<Long> positions = new TreeSet<>();
    long block = -1;
    for (Store.Entry fragment : store.withPrefix(held)) {
      budget -= fragment.value().length;
      if (budget < 0 || gaps.isFull()) {
        return gaps.cutShort();
      }
      TypedRows cursor = rowsOf(fragment);
      while (cursor.next()) {
        if (blockOf(cursor.position()) != block) {
          block = blockOf(cursor.position());
          positions.forEach(gaps::arrived);
          positions.clear();
        }
        positions.add(cursor.position());
      }
    }
    positions.forEach(gaps::arrived);
    return gaps.finished();
  }

  private void releaseFrom(long block, Listener listener) {
    NavigableMap<Long, byte[]> due = new TreeMap<>();
    long bytes = 0;
    for (Store.Entry fragment : store.withPrefix(blockPrefix(block))) {
      for (TypedRows rows = rowsOf(fragment); rows.next(); ) {
        if (rows.position() > progress.released && !due.containsKey(rows.position())) {
          due.put(rows.position(), Arrays.copyOfRange(rows.bytes(), rows.start(), rows.end()));
          bytes += rows.end() - rows.start();
          while (bytes > RELEASE_BYTES && due.size() > 1) {
            bytes -= due.pollLastEntry().getValue().length;
          }
        }
      }
    }
    ByteWriter out = new ByteWriter((int) bytes);
    int count = 0;
    for (byte[] row; (row = due.get(progress.released + 1)) != null; count++) {
      TypedRows rows = new TypedRows(new Rows(row, 0, row.length, 1));
      rows.next();
      advance(rows);
      out.writeRaw(row);
    }
    if (count > 0) {
      listener.release(new Rows(out.array(), 0, out.size(), count));
    }
  }

  private void dropSpent(long block, Listener listener) {
    for (Store.Entry fragment : store.withPrefix(blockPrefix(block))) {
      long last = 0;
      int count = 0;
      for (TypedRows rows = rowsOf(fragment); rows.next(); count++) {
        last = rows.position();
        if (last <= progress.released) {
          compare(rows, listener);
        }
      }
      if (last <= progress.released) {
        store.delete(fragment.key());
        progress.heldRows -= count;
        progress.heldBytes -= fragment.value().length;
      }
    }
  }

  private void advance(TypedRows row) {
    progress.released++;
    if (hashed) {
      seen.add(row.position(), row.hash());
      progress.contentHash =
          Hashing.komihash5_0().hashLongLongToLong(progress.contentHash, row.hash());
    }
  }

  private void compare(TypedRows row, Listener listener) {
    if (hashed && seen.isNewConflict(row.position(), row.hash())) {
      listener.conflict(row.position());
    }
  }

  private void hold(long block, ByteWriter fragment) {
    if (fragment.size() > 0) {
      store.put(blockPrefix(block) + Store.sortable(progress.fragmentsEver++), fragment.toArray());
      progress.heldBytes += fragment.size();
      fragment.clear();
    }
  }

  private String blockPrefix(long block) {
    return held + Store.sortable(block) + "/";
  }

  private static long blockOf(long position) {
    return (position - 1) / BLOCK;
  }

  private static TypedRows rowsOf(Store.Entry fragment) {
    return new TypedRows(new Rows(fragment.value(), 0, fragment.value().length, 0));
  }
}
