package dev.ferry.intake.pulls;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Finds the rows that a newer version of their key replaces. Keys are spread over buckets on disk,
 * and only one bucket is in memory at a time.
 */
final class VersionIndex {
  private static final int BUCKETS = 512;
  private static final int BLOCK_BYTES = 16_000;

  private final Spool spool;
  private final List<Bucket> buckets = Stream.generate(Bucket::new).limit(BUCKETS).toList();

  private static final class Bucket {
    final List<Spool.Block> spooled = new ArrayList<>();
    final ByteWriter latest = new ByteWriter(64);
  }

  VersionIndex(Spool spool) {
    this.spool = spool;
  }

  /** Versions must come in the order of their positions. */
  void add(Version version) {
    Bucket bucket = buckets.get(Math.floorMod(version.key().high(), BUCKETS));
    version.write(bucket.latest);
    if (bucket.latest.size() >= BLOCK_BYTES) {
      bucket.spooled.add(spool.append(bucket.latest.array(), bucket.latest.size()));
      bucket.latest.clear();
    }
  }

  /**
   * Hands over each replaced version, with one that replaces it. Of two versions with the same
   * cursor, the one that was read later is the newer.
   */
  void forEachReplaced(BiConsumer<Version, Version> olderAndNewer) {
    for (Bucket bucket : buckets) {
      Map<Version.Key, Version> newest = new HashMap<>();
      for (Spool.Block block : bucket.spooled) {
        compare(spool.read(block), newest, olderAndNewer);
      }
      compare(bucket.latest.toArray(), newest, olderAndNewer);
    }
  }

  private static void compare(
      byte[] block, Map<Version.Key, Version> newest, BiConsumer<Version, Version> olderAndNewer) {
    for (ByteReader in = new ByteReader(block); in.hasMore(); ) {
      Version later = Version.read(in);
      Version earlier = newest.putIfAbsent(later.key(), later);
      if (earlier != null && earlier.cursor() > later.cursor()) {
        olderAndNewer.accept(later, earlier);
      } else if (earlier != null) {
        newest.put(later.key(), later);
        olderAndNewer.accept(earlier, later);
      }
    }
  }
}
