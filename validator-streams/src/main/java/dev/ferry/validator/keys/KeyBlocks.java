package dev.ferry.validator.keys;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.state.Store;
import java.util.List;
import java.util.Map;

/**
 * One run's keys in the store. They are spread over buckets by hash as they arrive, so that a check
 * holds one bucket in memory. Each bucket costs a write per chunk, so a set starts with one and
 * gets more as it grows; a check reads the keys in the early, wider buckets several times.
 */
public final class KeyBlocks {
  static final int MOST_BUCKETS = 32;

  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** What has been stored of one set, and over how many buckets its latest keys are spread. */
  public record Size(long bytes, int buckets) {
    private static final Size NONE = new Size(0, 1);
  }

  /** A set that has at least {@code fromBytes} spreads further keys over this many buckets. */
  private record Level(long fromBytes, int buckets) {}

  private static final List<Level> LEVELS =
      List.of(new Level(0, 1), new Level(256 << 10, 4), new Level(24 << 20, MOST_BUCKETS));

  /** Takes the keys of one pass, in row order. */
  interface Visitor {
    void visit(byte[] bytes, int offset, int length, long hash, long row, long line);
  }

  private final Store store;
  private final String prefix;
  private final Map<Integer, Size> sizes;

  /** {@code sizes} is by set ID; it is kept up to date here, and stored by the run's window. */
  public KeyBlocks(Store store, String prefix, Map<Integer, Size> sizes) {
    this.store = store;
    this.prefix = prefix;
    this.sizes = sizes;
  }

  static long hash(byte[] key, int offset, int length) {
    return HASHER.hashBytesToLong(key, offset, length);
  }

  /** Which of {@code passes} a key belongs to; they are a multiple of its set's buckets. */
  static int passOf(long hash, int passes) {
    return (int) (hash >>> 33) % passes;
  }

  static void append(ByteWriter block, ByteWriter key, long row, long line) {
    block.writeBytes(key);
    block.writeUnsigned(row);
    block.writeLong(line == 0 ? 0 : line - row + 1);
  }

  /** How many buckets the set's next chunk is to be spread over. */
  int bucketsFor(KeySet set) {
    long bytes = sizeOf(set).bytes;
    return LEVELS.stream()
        .filter(level -> bytes >= level.fromBytes)
        .mapToInt(Level::buckets)
        .max()
        .orElseThrow();
  }

  /** Stores and empties one chunk's buckets; {@code position} is that of its first row. */
  void write(KeySet set, int part, long position, ByteWriter[] blocks) {
    int buckets = bucketsFor(set);
    long bytes = sizeOf(set).bytes;
    for (int bucket = 0; bucket < buckets; bucket++) {
      ByteWriter block = blocks[bucket];
      if (block.size() > 0) {
        store.put(blocksOf(set, buckets, bucket, part) + Store.sortable(position), block.toArray());
        bytes += block.size();
        block.clear();
      }
    }
    sizes.put(set.id(), new Size(bytes, buckets));
  }

  Size sizeOf(KeySet set) {
    return sizes.getOrDefault(set.id(), Size.NONE);
  }

  void forEach(KeySet set, int part, int pass, int passes, Visitor visitor) {
    for (Level level : LEVELS) {
      if (level.buckets <= sizeOf(set).buckets) {
        visit(blocksOf(set, level.buckets, pass % level.buckets, part), pass, passes, visitor);
      }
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

  private String blocksOf(KeySet set, int buckets, int bucket, int part) {
    return prefix + set.id() + "/" + bucket + "-of-" + buckets + "/" + part + "/";
  }
}
