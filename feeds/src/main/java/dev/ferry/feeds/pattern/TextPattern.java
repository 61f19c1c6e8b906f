package dev.ferry.feeds.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression in Java's syntax that must match a whole value. It never backtracks, so it
 * has no lookaround, backreferences or word boundaries. Immutable.
 */
public final class TextPattern {
  private static final int MAX_LENGTH = 10_000;

  private final String source;
  private final Term term;
  private final Nfa nfa;

  private TextPattern(String source, Term term) {
    this.source = source;
    this.term = term;
    this.nfa = new Nfa(term);
  }

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException with a message for the user, if it is wrong or unsupported
   */
  public static TextPattern compile(String pattern) {
    if (pattern.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("a pattern has at most " + MAX_LENGTH + " characters");
    }
    try {
      // Java words the syntax errors, so the parser meets only well-formed patterns.
      String checked = Pattern.compile(pattern).pattern();
      return new TextPattern(pattern, PatternParser.parse(checked));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          e.getDescription() + " near character " + (e.getIndex() + 1) + " of " + pattern, e);
    }
  }

  /** The pattern that matches any value with a match of this one in it. */
  public TextPattern anywhere() {
    Term anything = PatternParser.parse("(?s).*");
    return new TextPattern(source, new Term.Sequence(List.of(anything, term, anything)));
  }

  /** For a single text; use a {@link #matcher()} for many. */
  public boolean matches(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return matcher().matches(utf8, 0, utf8.length);
  }

  /** A matcher for one thread. It gets faster as it is used, so keep it. */
  public TextMatcher matcher() {
    return new TextMatcher(nfa);
  }

  @Override
  public String toString() {
    return source;
  }
}
