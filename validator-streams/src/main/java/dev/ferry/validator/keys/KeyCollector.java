package dev.ferry.validator.keys;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import java.util.Arrays;

/** Gathers the keys of one table's rows, a chunk at a time. */
public final class KeyCollector {

  private static final class Gathered {
    final KeySet set;
    final int[] fields;
    final boolean[] hasLength;
    final ByteWriter[] buckets = new ByteWriter[KeyBlocks.MOST_BUCKETS];
    int bucketsInUse;

    Gathered(KeySet set) {
      this.set = set;
      fields = set.indexes();
      hasLength = new boolean[fields.length];
      for (int i = 0; i < fields.length; i++) {
        FieldType type = set.table().fields().get(fields[i]).type();
        hasLength[i] =
            type == FieldType.STRING || type == FieldType.UUID || type == FieldType.DECIMAL;
      }
      Arrays.setAll(buckets, bucket -> new ByteWriter(64));
    }
  }

  private final Gathered[] sets;
  private final ByteWriter key = new ByteWriter(64);

  public KeyCollector(KeyPlan plan, Table table) {
    sets = plan.setsOf(table).stream().map(Gathered::new).toArray(Gathered[]::new);
  }

  public void beginChunk(KeyBlocks blocks) {
    for (Gathered gathered : sets) {
      gathered.bucketsInUse = blocks.bucketsFor(gathered.set);
    }
  }

  /** Leaves out a key that has a null or a spoiled field. */
  public void add(RowView values, boolean[] spoiled, long row, long line) {
    for (Gathered gathered : sets) {
      if (encode(gathered, values, spoiled)) {
        long hash = KeyBlocks.hash(key.array(), 0, key.size());
        KeyBlocks.append(
            gathered.buckets[KeyBlocks.passOf(hash, gathered.bucketsInUse)], key, row, line);
      }
    }
  }

  /** {@code position} is that of the chunk's first row. */
  public void endChunk(KeyBlocks blocks, int part, long position) {
    for (Gathered gathered : sets) {
      blocks.write(gathered.set, part, position, gathered.buckets);
    }
  }

  /** A key is its fields in Avro, as if all were required, so equal keys have equal bytes. */
  private boolean encode(Gathered gathered, RowView values, boolean[] spoiled) {
    key.clear();
    for (int i = 0; i < gathered.fields.length; i++) {
      int field = gathered.fields[i];
      if (spoiled[field] || values.isNull(field)) {
        return false;
      }
      if (gathered.hasLength[i]) {
        key.writeLong(values.length(field));
      }
      key.writeRaw(values.bytes(), values.offset(field), values.length(field));
    }
    return true;
  }
}
