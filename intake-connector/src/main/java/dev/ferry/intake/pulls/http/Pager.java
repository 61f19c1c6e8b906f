package dev.ferry.intake.pulls.http;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.feeds.Paging;
import dev.ferry.intake.pulls.extract.SourceFault;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out which page comes next, and notices paging that leads nowhere. */
final class Pager {
  static final int MAX_EMPTY_PAGES = 1_000;

  /** A loop longer than this is ended by the feed's capacity. */
  private static final int REMEMBERED_PAGES = 100_000;

  private final Paging paging;
  private final URI start;
  private final Map<Long, Long> pageByUrl = new LinkedHashMap<>();
  private final Map<Long, Long> pageByContent = new LinkedHashMap<>();
  private @Nullable URI url;
  private long pages;
  private long records;
  private int emptyInARow;
  private List<String> notes = List.of();

  Pager(Paging paging, URI start) {
    this.paging = paging;
    this.start = start;
    url = paging.isPositional() ? urlAt(0, 0) : start;
    pageByUrl.put(hash(url), 1L);
  }

  /** Where the next page is; null after the last. */
  @Nullable URI url() {
    return url;
  }

  long records() {
    return records;
  }

  List<String> notes() {
    return notes;
  }

  /** Whether all records came in one answer. */
  boolean isOneSnapshot() {
    return pageByContent.size() <= 1;
  }

  /** Moves on from the page that {@link #url} gave. */
  void pass(Page page) throws SourceFault {
    long number = pages + 1;
    if (page.count() > 0) {
      emptyInARow = 0;
      refuseRepeat(pageByContent, page.fingerprint(), number, "has the same records as");
    } else if (++emptyInARow > MAX_EMPTY_PAGES) {
      throw new SourceFault("is empty like the " + MAX_EMPTY_PAGES + " before it: a paging loop");
    }
    URI next = after(page);
    if (next != null) {
      refuseRepeat(pageByUrl, hash(next), number + 1, "leads back to");
    }
    url = next;
    pages = number;
    records += page.count();
  }

  private @Nullable URI after(Page page) throws SourceFault {
    return switch (paging) {
      case Paging.LinkHeader() -> follow(page, page.linkToNext());
      case Paging.NextLink(String place) -> follow(page, at(page, place));
      case Paging.Token(String place, String param) -> {
        String value = at(page, place);
        yield value == null ? null : Urls.withParam(start, param, value);
      }
      // A short page is not the end: servers cap page sizes, and filter after they slice.
      case Paging.PageNumber _, Paging.Offset _ ->
          page.count() == 0 ? null : urlAt(pages + 1, records + page.count());
    };
  }

  private static @Nullable URI follow(Page page, @Nullable String link) throws SourceFault {
    return link == null ? null : Urls.resolve(page.url(), link);
  }

  private @Nullable String at(Page page, String place) throws SourceFault {
    if (pages == 0 && !page.has(place)) {
      notes = List.of("the first page has no " + place + ", so it was taken for the only page");
    }
    return page.valueAt(place);
  }

  private URI urlAt(long pagesBefore, long recordsBefore) {
    if (paging instanceof Paging.PageNumber page) {
      return Urls.withParam(start, page.param(), Long.toString(page.first() + pagesBefore));
    }
    Paging.Offset offset = (Paging.Offset) paging;
    return Urls.withParam(start, offset.param(), Long.toString(offset.first() + recordsBefore));
  }

  private static void refuseRepeat(Map<Long, Long> seen, long hash, long number, String repeats)
      throws SourceFault {
    Long earlier = seen.putIfAbsent(hash, number);
    if (earlier != null) {
      throw new SourceFault(repeats + " page " + earlier + ": a paging loop");
    }
    if (seen.size() > REMEMBERED_PAGES) {
      seen.remove(seen.keySet().iterator().next());
    }
  }

  private static long hash(URI url) {
    return Hashing.xxh3_64().hashCharsToLong(url.toString());
  }
}
