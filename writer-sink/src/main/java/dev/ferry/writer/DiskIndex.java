package dev.ferry.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.state.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ledger's index on disk. Changes stay in memory until {@link #save} writes them at once with
 * the ledger offset that they reflect, so the files never hold what a transaction did not commit.
 */
final class DiskIndex implements Store, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DiskIndex.class);
  private static final String POSITION = "position";

  static {
    RocksDB.loadLibrary();
  }

  private final Options options =
      new Options()
          .setCreateIfMissing(true)
          .setWriteBufferSize(8 << 20)
          .setKeepLogFileNum(2)
          .setAllowFAllocate(false);
  private final WriteOptions unsynced = new WriteOptions();
  private final NavigableMap<String, Optional<byte[]>> unsaved = new TreeMap<>();
  private final RocksDB db;

  DiskIndex(Path directory) throws IOException, RocksDBException {
    Files.createDirectories(directory);
    db = open(directory.toString());
  }

  private RocksDB open(String directory) throws RocksDBException {
    try {
      return RocksDB.open(options, directory);
    } catch (RocksDBException e) {
      LOG.warn("The ledger's index in {} is unusable; rebuilding it", directory, e);
      RocksDB.destroyDB(directory, options);
      return RocksDB.open(options, directory);
    }
  }

  /** The ledger offset up to which the saved index is complete. */
  long position() {
    return read(POSITION, Long.class).orElse(0L);
  }

  void save(long position) {
    write(POSITION, position);
    try (WriteBatch batch = new WriteBatch()) {
      for (Map.Entry<String, Optional<byte[]>> change : unsaved.entrySet()) {
        byte[] key = change.getKey().getBytes(UTF_8);
        if (change.getValue().isPresent()) {
          batch.put(key, change.getValue().get());
        } else {
          batch.delete(key);
        }
      }
      db.write(unsynced, batch);
      unsaved.clear();
    } catch (RocksDBException e) {
      throw new IllegalStateException("cannot write the ledger's index: " + e.getMessage(), e);
    }
  }

  @Override
  public byte @Nullable [] get(String key) {
    Optional<byte[]> changed = unsaved.get(key);
    try {
      return changed != null ? changed.orElse(null) : db.get(key.getBytes(UTF_8));
    } catch (RocksDBException e) {
      throw new IllegalStateException("cannot read the ledger's index: " + e.getMessage(), e);
    }
  }

  @Override
  public void put(String key, byte[] value) {
    unsaved.put(key, Optional.of(value));
  }

  @Override
  public void delete(String key) {
    unsaved.put(key, Optional.empty());
  }

  @Override
  public List<Entry> range(String from, String to, int limit) {
    SortedMap<String, Optional<byte[]>> changes = unsaved.subMap(from, to);
    SortedMap<String, Optional<byte[]>> merged = new TreeMap<>();
    try (RocksIterator saved = db.newIterator()) {
      for (saved.seek(from.getBytes(UTF_8));
          saved.isValid() && merged.size() < limit;
          saved.next()) {
        String key = new String(saved.key(), UTF_8);
        if (key.compareTo(to) >= 0) {
          break;
        } else if (!changes.containsKey(key)) {
          merged.put(key, Optional.of(saved.value()));
        }
      }
      saved.status();
    } catch (RocksDBException e) {
      throw new IllegalStateException("cannot read the ledger's index: " + e.getMessage(), e);
    }
    merged.putAll(changes);
    return merged.entrySet().stream()
        .flatMap(entry -> entry.getValue().map(value -> new Entry(entry.getKey(), value)).stream())
        .limit(limit)
        .toList();
  }

  @Override
  public void close() {
    db.close();
    unsynced.close();
    options.close();
  }
}
