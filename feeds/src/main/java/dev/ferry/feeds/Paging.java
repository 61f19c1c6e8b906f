package dev.ferry.feeds;

/**
 * How an API leads from one page to the next. A place in a response is a JSON Pointer into the
 * body, which starts with a slash, or else the name of a header.
 */
public sealed interface Paging {
  /** The standard {@code Link: <url>; rel="next"}, which is followed unless a feed says more. */
  record LinkHeader() implements Paging {}

  /** Each page but the last gives the URL of the next at this place. */
  record NextLink(String place) implements Paging {}

  /** Each page but the last gives a token at this place, which goes back as {@code param}. */
  record Token(String place, String param) implements Paging {}

  /** Pages are asked for by number until one is empty. */
  record PageNumber(String param, long first) implements Paging {}

  /** Pages are asked for by the number of records before them until one is empty. */
  record Offset(String param, long first) implements Paging {}

  /** Whether pages are slices by position, whose records shift when the data changes. */
  default boolean isPositional() {
    return this instanceof PageNumber || this instanceof Offset;
  }
}
