package dev.ferry.feeds.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A pattern as Thompson's automaton. A set of states is a sorted array of their numbers. */
final class Nfa {
  private static final int MAX_SIZE = 25_000;
  private static final int ACCEPT = 0;

  private enum Kind {
    ACCEPT,
    ATOM,
    FORK,
    START,
    END
  }

  /** {@code other} is an atom's number, or a fork's second way. */
  private record State(Kind kind, int next, int other) {}

  private final List<State> states = new ArrayList<>();
  private final Map<Term.Atom, Integer> atomNumbers = new HashMap<>();
  private final List<Pattern> atoms = new ArrayList<>();
  private final int start;
  private int size;

  Nfa(Term pattern) {
    add(Kind.ACCEPT, 0, 0);
    start = compile(pattern, ACCEPT);
  }

  /** The atoms that match this character. */
  BitSet atomsMatching(int codePoint) {
    String character = Character.toString(codePoint);
    BitSet matching = new BitSet();
    for (int i = 0; i < atoms.size(); i++) {
      matching.set(i, atoms.get(i).matcher(character).matches());
    }
    return matching;
  }

  int[] initial() {
    return reachable(new int[] {start}, true, false);
  }

  /** Where a character that these atoms match leads. */
  int[] step(int[] from, BitSet matching) {
    int[] moved = new int[from.length];
    int count = 0;
    for (int number : from) {
      State state = states.get(number);
      if (state.kind() == Kind.ATOM && matching.get(state.other())) {
        moved[count++] = state.next();
      }
    }
    return reachable(Arrays.copyOf(moved, count), false, false);
  }

  boolean acceptsEndIn(int[] set, boolean atStart) {
    int[] reached = reachable(set, atStart, true);
    return reached.length > 0 && reached[0] == ACCEPT;
  }

  /** The states, other than forks, that are reached without reading a character. */
  private int[] reachable(int[] from, boolean atStart, boolean atEnd) {
    BitSet seen = new BitSet();
    BitSet reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>();
    for (int number : from) {
      pending.push(number);
    }
    while (!pending.isEmpty()) {
      int number = pending.pop();
      if (seen.get(number)) {
        continue;
      }
      seen.set(number);
      State state = states.get(number);
      if (state.kind() == Kind.FORK) {
        pending.push(state.next());
        pending.push(state.other());
      } else if ((state.kind() == Kind.START && atStart) || (state.kind() == Kind.END && atEnd)) {
        pending.push(state.next());
      } else {
        reached.set(number);
      }
    }
    return reached.stream().toArray();
  }

  /** Adds the states that match a term and then go on to {@code next}; returns the first. */
  private int compile(Term term, int next) {
    return switch (term) {
      case Term.Atom atom -> add(Kind.ATOM, next, atomNumbers.computeIfAbsent(atom, this::addAtom));
      case Term.Sequence(List<Term> terms) -> {
        int first = next;
        for (Term earlier : terms.reversed()) {
          first = compile(earlier, first);
        }
        yield first;
      }
      case Term.Choice(List<Term> terms) -> {
        int first = compile(terms.getFirst(), next);
        for (Term other : terms.subList(1, terms.size())) {
          first = add(Kind.FORK, first, compile(other, next));
        }
        yield first;
      }
      case Term.Repeat repeat -> compileRepeat(repeat, next);
      case Term.Anchor.START -> add(Kind.START, next, 0);
      case Term.Anchor.END -> add(Kind.END, next, 0);
    };
  }

  private int compileRepeat(Term.Repeat repeat, int next) {
    int first = next;
    if (repeat.most() == Term.Repeat.UNBOUNDED) {
      first = add(Kind.FORK, next, next);
      states.set(first, new State(Kind.FORK, compile(repeat.term(), first), next));
    }
    for (int i = repeat.least(); i < repeat.most(); i++) {
      first = add(Kind.FORK, compile(repeat.term(), first), next);
    }
    for (int i = 0; i < repeat.least(); i++) {
      // Counted even if the term is empty, or (){2000000000} would take seconds.
      grow();
      first = compile(repeat.term(), first);
    }
    return first;
  }

  private int addAtom(Term.Atom atom) {
    atoms.add(Pattern.compile(atom.regex(), atom.flags()));
    return atoms.size() - 1;
  }

  private int add(Kind kind, int next, int other) {
    grow();
    states.add(new State(kind, next, other));
    return states.size() - 1;
  }

  private void grow() {
    if (++size > MAX_SIZE) {
      throw new IllegalArgumentException(
          "the pattern is too large once its repetitions are written out; use maxLength for lengths");
    }
  }
}
