package dev.ferry.validator.rules;

import java.util.Arrays;
import java.util.List;

/** A fixed set of byte strings that is searched without copying the one looked for. */
final class ByteSet {
  private final byte[][] slots;

  ByteSet(List<byte[]> members) {
    slots = new byte[Integer.highestOneBit(4 * members.size())][];
    for (byte[] member : members) {
      slots[slotOf(member, 0, member.length)] = member;
    }
  }

  boolean contains(byte[] bytes, int offset, int length) {
    return slots[slotOf(bytes, offset, offset + length)] != null;
  }

  /** Where these bytes are, or else would go. */
  private int slotOf(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    while (slots[slot] != null
        && !Arrays.equals(slots[slot], 0, slots[slot].length, bytes, from, to)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
