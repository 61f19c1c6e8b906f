package dev.ferry.validator.keys;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import java.util.Arrays;

/** A hash set of keys, packed in two arrays, that knows where each was first seen. */
final class KeyTable {
  static final int ABSENT = -1;

  /** Where a key was first seen. */
  record Place(int part, long row) {}

  private final ByteWriter entries = new ByteWriter(1024);
  private final ByteReader reader = new ByteReader(new byte[0]);

  // The low half of a key's hash, then one more than its entry's offset; 0 is a free slot.
  private long[] slots = new long[256];
  private int size;

  /** Adds the key, or returns the entry that has it already. */
  int addIfAbsent(byte[] key, int offset, int length, long hash, int part, long row) {
    int slot = slotOf(key, offset, length, hash);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    slots[slot] = (hash << 32) | (entries.size() + 1);
    entries.writeBytes(key, offset, length);
    entries.writeUnsigned(part);
    entries.writeUnsigned(row);
    if (++size > slots.length / 2) {
      grow();
    }
    return ABSENT;
  }

  boolean contains(byte[] key, int offset, int length, long hash) {
    return slots[slotOf(key, offset, length, hash)] != 0;
  }

  Place placeOf(int entry) {
    reader.reset(entries.array(), entry, entries.size() - entry);
    reader.skip(reader.readInt());
    return new Place((int) reader.readUnsigned(), reader.readUnsigned());
  }

  /** The slot that holds the key, or the free one where it belongs. */
  private int slotOf(byte[] key, int offset, int length, long hash) {
    int mask = slots.length - 1;
    for (int slot = (int) hash & mask; ; slot = (slot + 1) & mask) {
      long held = slots[slot];
      if (held == 0
          || ((int) (held >>> 32) == (int) hash && holds((int) held - 1, key, offset, length))) {
        return slot;
      }
    }
  }

  private boolean holds(int entry, byte[] key, int offset, int length) {
    reader.reset(entries.array(), entry, entries.size() - entry);
    int heldLength = reader.readInt();
    int start = reader.position();
    return Arrays.equals(entries.array(), start, start + heldLength, key, offset, offset + length);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 4];
    int mask = slots.length - 1;
    for (long held : old) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = held;
      }
    }
  }
}
