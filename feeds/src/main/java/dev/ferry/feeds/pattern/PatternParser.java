package dev.ferry.feeds.pattern;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the structure of a pattern that Java has accepted. What a class or an escape means is left
 * to Java: each becomes an atom, which is only ever tried on one character.
 */
final class PatternParser {
  private static final int MAX_DEPTH = 50;
  private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
  private static final Pattern REPEAT = Pattern.compile("[*+?]|\\{(\\d+)(,(\\d*))?}");
  private static final Pattern FLAGS = Pattern.compile("\\?([isuU]*)(?:-([isuU]*))?([:)])");
  private static final Pattern GROUP_NAME = Pattern.compile("\\?<[A-Za-z][A-Za-z0-9]*>");
  private static final Pattern ESCAPE =
      Pattern.compile(
          """
          (?sx) \\\\ (?: [pPxN]\\{[^}]*} | [pPc]. | x.. | 0[0-3][0-7]{2} | 0[0-7]{1,2}
            | u[dD][89abAB]..\\\\u[dD][c-fC-F].. | u.... | [^bBGRXk1-9] )\
          """);

  private final String pattern;
  private int at;
  private int flags = Pattern.UNICODE_CASE;

  private PatternParser(String pattern) {
    this.pattern = pattern;
  }

  static Term parse(String pattern) {
    String unquoted =
        QUOTED
            .matcher(pattern)
            .replaceAll(found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? found.group()
                        : found
                            .group(1)
                            .codePoints()
                            .mapToObj(PatternParser::literal)
                            .collect(joining())));
    return new PatternParser(unquoted).choice(0);
  }

  private static String literal(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }

  private Term choice(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("groups are nested more than " + MAX_DEPTH + " deep");
    }
    List<Term> choices = new ArrayList<>();
    do {
      List<Term> terms = new ArrayList<>();
      while (at < pattern.length() && !sees("|") && !sees(")")) {
        terms.add(repeated(single(depth)));
      }
      choices.add(new Term.Sequence(terms));
    } while (skip("|"));
    return new Term.Choice(choices);
  }

  private Term repeated(Term term) {
    Matcher repeat = take(REPEAT);
    if (repeat == null) {
      return term;
    }
    // Lazy and greedy repetition match the same whole values.
    skip("?");
    if (take(REPEAT) != null) {
      throw unsupported("possessive or doubled repetition");
    }
    return switch (repeat.group()) {
      case "*" -> new Term.Repeat(term, 0, Term.Repeat.UNBOUNDED);
      case "+" -> new Term.Repeat(term, 1, Term.Repeat.UNBOUNDED);
      case "?" -> new Term.Repeat(term, 0, 1);
      default -> {
        String most = repeat.group(repeat.group(2) == null ? 1 : 3);
        yield new Term.Repeat(
            term,
            Integer.parseInt(repeat.group(1)),
            most.isEmpty() ? Term.Repeat.UNBOUNDED : Integer.parseInt(most));
      }
    };
  }

  private Term single(int depth) {
    if (skip("(")) {
      return group(depth);
    }
    if (skip("^") || skip("\\A")) {
      return Term.Anchor.START;
    }
    if (skip("$") || skip("\\z") || skip("\\Z")) {
      return Term.Anchor.END;
    }
    int start = at;
    if (sees("[")) {
      skipClass();
    } else if (sees("{")) {
      throw new IllegalArgumentException("a repetition has nothing to repeat");
    } else if (!sees("\\")) {
      at = pattern.offsetByCodePoints(at, 1);
    } else if (take(ESCAPE) == null) {
      throw unsupported(pattern.substring(at, at + 2));
    }
    return new Term.Atom(pattern.substring(start, at), flags);
  }

  private Term group(int depth) {
    int outerFlags = flags;
    Matcher change = take(FLAGS);
    if (change != null) {
      flags =
          (flags | flagsOf(change.group(1))) & ~flagsOf(requireNonNullElse(change.group(2), ""));
      if (change.group(3).equals(")")) {
        return new Term.Sequence(List.of());
      }
    } else if (take(GROUP_NAME) == null && sees("?")) {
      throw unsupported("a group that starts (" + pattern.substring(at, at + 2));
    }
    Term inner = choice(depth + 1);
    skip(")");
    flags = outerFlags;
    return inner;
  }

  private static int flagsOf(String letters) {
    return (letters.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
        | (letters.contains("s") ? Pattern.DOTALL : 0)
        | (letters.contains("u") ? Pattern.UNICODE_CASE : 0)
        | (letters.contains("U") ? Pattern.UNICODE_CHARACTER_CLASS : 0);
  }

  private void skipClass() {
    int start = at;
    int open = 0;
    do {
      if (skip("[")) {
        open++;
        skip("^");
        skip("]");
      } else if (skip("]")) {
        open--;
      } else if (take(ESCAPE) == null) {
        at++;
      }
    } while (open > 0 && at < pattern.length());
    // Java would read these as plain sets of characters, which is never what was meant.
    String set = pattern.substring(start, at);
    if (set.matches("(?s).*\\[:[a-z]+:].*")) {
      throw new IllegalArgumentException("write a class such as [:alpha:] as \\p{Alpha}");
    }
    if (set.matches("(?s).*[^\\\\\\[]-\\[.*")) {
      throw new IllegalArgumentException(
          "write a difference such as [a-z-[aeiou]] as [a-z&&[^aeiou]]");
    }
  }

  private boolean sees(String text) {
    return pattern.startsWith(text, at);
  }

  private boolean skip(String text) {
    boolean seen = sees(text);
    at += seen ? text.length() : 0;
    return seen;
  }

  private @Nullable Matcher take(Pattern token) {
    Matcher matcher = token.matcher(pattern).region(at, pattern.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException(
        what
            + " is not supported: patterns never backtrack, so they have no lookaround,"
            + " backreferences or word boundaries; a rule can combine several matches() instead");
  }
}
