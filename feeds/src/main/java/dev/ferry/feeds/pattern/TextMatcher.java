package dev.ferry.feeds.pattern;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Matches UTF-8 with one table lookup for each character. The table is a DFA that is built only as
 * far as the values lead and is dropped when it outgrows its budget, so no pattern can exhaust the
 * heap. Not thread-safe.
 */
public final class TextMatcher {
  private static final int ASCII = 128;
  private static final int PAGE_BITS = 8;
  private static final int BUDGET_INTS = 1 << 19;

  private final Nfa nfa;
  private final Map<IntBuffer, State> states = new HashMap<>();
  private final State initial;
  private int usedInts;

  // Characters that match the same atoms share a column. Each ASCII character has its own.
  private final List<BitSet> wideColumns = new ArrayList<>();
  private int[][] columnPages = new int[0][];

  /** A state of the DFA: a set of the NFA's states, and the ways on that are known so far. */
  private static final class State {
    final int[] set;
    final boolean accepts;
    @Nullable State[] next = new State[ASCII];

    State(int[] set, boolean accepts) {
      this.set = set;
      this.accepts = accepts;
    }
  }

  TextMatcher(Nfa nfa) {
    this.nfa = nfa;
    int[] set = nfa.initial();
    initial = new State(set, nfa.acceptsEndIn(set, true));
  }

  /** Whether the pattern matches all of these bytes, which must be valid UTF-8. */
  @SuppressWarnings("ReferenceEquality")
  public boolean matches(byte[] utf8, int offset, int length) {
    State state = initial;
    int end = offset + length;
    int at = offset;
    while (at < end) {
      int character = utf8[at++];
      int column = character;
      if (character < 0) {
        int following = character >= (byte) 0xF0 ? 3 : character >= (byte) 0xE0 ? 2 : 1;
        character &= 0x3F >> following;
        for (int i = 0; i < following; i++) {
          character = (character << 6) | (utf8[at++] & 0x3F);
        }
        column = wideColumnOf(character);
      }
      State next = column < state.next.length ? state.next[column] : null;
      // A branch, so that a run of characters in one state does not wait for each lookup.
      if (next != state) {
        state = next != null ? next : explore(state, column);
      }
    }
    return state.accepts;
  }

  private int wideColumnOf(int character) {
    int number = character >> PAGE_BITS;
    if (number >= columnPages.length) {
      columnPages = Arrays.copyOf(columnPages, number + 1);
    }
    int[] page = columnPages[number];
    if (page == null) {
      page = new int[1 << PAGE_BITS];
      columnPages[number] = page;
    }
    int slot = character & ((1 << PAGE_BITS) - 1);
    if (page[slot] == 0) {
      BitSet atoms = nfa.atomsMatching(character);
      if (!wideColumns.contains(atoms)) {
        wideColumns.add(atoms);
      }
      page[slot] = ASCII + wideColumns.indexOf(atoms);
    }
    return page[slot];
  }

  private State explore(State from, int column) {
    if (usedInts > BUDGET_INTS) {
      states.clear();
      Arrays.fill(initial.next, null);
      usedInts = 0;
    }
    BitSet atoms = column < ASCII ? nfa.atomsMatching(column) : wideColumns.get(column - ASCII);
    int[] set = nfa.step(from.set, atoms);
    State to = states.get(IntBuffer.wrap(set));
    if (to == null) {
      to = new State(set, nfa.acceptsEndIn(set, false));
      states.put(IntBuffer.wrap(set), to);
      usedInts += set.length + ASCII;
    }
    if (column >= from.next.length) {
      usedInts += column + 1 - from.next.length;
      from.next = Arrays.copyOf(from.next, column + 1);
    }
    from.next[column] = to;
    return to;
  }
}
