package dev.ferry.validator.keys;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.state.Store;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One run's keys in the store. They are spread over buckets by hash as they arrive, so that a check
 * reads each once and holds one bucket in memory. A set's first keys skip that and share a single
 * bucket, which keeps a small run to one write.
 */
public final class KeyBlocks {
  static final int BUCKETS = 32;

  private static final Hasher64 HASHER = Hashing.komihash5_0();
  private static final int UNSORTED = BUCKETS;
  private static final long UNSORTED_BYTES = 256 << 10;

  /** How much has been stored; the run's window keeps it. */
  public record Sizes(Map<Integer, Long> bytesBySet, Set<Integer> bucketed) {
    public static Sizes none() {
      return new Sizes(new TreeMap<>(), new TreeSet<>());
    }
  }

  /** Takes the keys of one pass, in row order. */
  interface Visitor {
    void visit(byte[] bytes, int offset, int length, long hash, long row, long line);
  }

  private final Store store;
  private final String prefix;
  private final Sizes sizes;

  public KeyBlocks(Store store, String prefix, Sizes sizes) {
    this.store = store;
    this.prefix = prefix;
    this.sizes = sizes;
  }

  static long hash(byte[] key, int offset, int length) {
    return HASHER.hashBytesToLong(key, offset, length);
  }

  /** Which of {@code passes} a key belongs to; where there are buckets, a multiple of them. */
  static int passOf(long hash, int passes) {
    return (int) (hash >>> 33) % passes;
  }

  static void append(ByteWriter block, ByteWriter key, long row, long line) {
    block.writeBytes(key);
    block.writeUnsigned(row);
    block.writeLong(line == 0 ? 0 : line - row + 1);
  }

  /**
   * Stores one chunk's keys, already split by bucket; {@code position} is that of its first row.
   */
  void write(KeySet set, int part, long position, ByteWriter[] buckets, ByteWriter inRowOrder) {
    long size = Arrays.stream(buckets).mapToLong(ByteWriter::size).sum() + inRowOrder.size();
    sizes.bytesBySet.merge(set.id(), size, Long::sum);
    put(set, UNSORTED, part, position, inRowOrder);
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      if (put(set, bucket, part, position, buckets[bucket])) {
        sizes.bucketed.add(set.id());
      }
    }
  }

  boolean isSmall(KeySet set) {
    return bytesOf(set) < UNSORTED_BYTES;
  }

  boolean isBucketed(KeySet set) {
    return sizes.bucketed.contains(set.id());
  }

  long bytesOf(KeySet set) {
    return sizes.bytesBySet.getOrDefault(set.id(), 0L);
  }

  void forEach(KeySet set, int part, int pass, int passes, Visitor visitor) {
    visit(blocksOf(set, UNSORTED, part), pass, passes, visitor);
    if (isBucketed(set)) {
      visit(blocksOf(set, pass % BUCKETS, part), pass, passes, visitor);
    }
  }

  private void visit(String blocks, int pass, int passes, Visitor visitor) {
    for (Store.Entry block : store.withPrefix(blocks)) {
      byte[] bytes = block.value();
      for (ByteReader in = new ByteReader(bytes); in.hasMore(); ) {
        int length = in.readInt();
        int offset = in.position();
        in.skip(length);
        long row = in.readUnsigned();
        long lineOffset = in.readLong();
        long hash = hash(bytes, offset, length);
        if (passes == 1 || passOf(hash, passes) == pass) {
          visitor.visit(
              bytes, offset, length, hash, row, lineOffset == 0 ? 0 : row + lineOffset - 1);
        }
      }
    }
  }

  private boolean put(KeySet set, int bucket, int part, long position, ByteWriter block) {
    if (block.size() == 0) {
      return false;
    }
    store.put(blocksOf(set, bucket, part) + Store.sortable(position), block.toArray());
    block.clear();
    return true;
  }

  private String blocksOf(KeySet set, int bucket, int part) {
    return prefix + set.id() + "/" + bucket + "/" + part + "/";
  }
}
