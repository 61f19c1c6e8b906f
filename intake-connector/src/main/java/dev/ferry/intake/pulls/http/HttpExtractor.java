package dev.ferry.intake.pulls.http;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.Paging;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.Table;
import dev.ferry.intake.pulls.extract.ColumnCheck;
import dev.ferry.intake.pulls.extract.Extracted;
import dev.ferry.intake.pulls.extract.Extractor;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.wire.RawChunker;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an API page by page. A page's rows are written only once all of the page is in hand. */
public final class HttpExtractor implements Extractor {
  /** How some APIs answer a request for the page after their last. */
  private static final Set<Integer> NO_SUCH_PAGE = Set.of(400, 404, 416);

  private final HttpSource source;
  private final Table table;
  private final Environment environment;
  private final Timekeeper time;

  public HttpExtractor(HttpSource source, Table table, Environment environment) {
    this(source, table, environment, Timekeeper.REAL);
  }

  HttpExtractor(HttpSource source, Table table, Environment environment, Timekeeper time) {
    this.source = source;
    this.table = table;
    this.environment = environment;
    this.time = time;
  }

  @Override
  public Extracted extract(@Nullable Long since, RawChunker rows) throws SourceFault {
    Endpoint endpoint = new Endpoint(source, environment);
    PageFetcher fetcher = new PageFetcher(source, endpoint, time);
    Pager pager = new Pager(source.paging(), withCursor(endpoint.url(), since));
    Extracted.Total total = null;
    long number = 1;
    try {
      for (URI url = pager.url(); url != null; url = pager.url(), number++) {
        boolean mayBePastTheEnd =
            source.paging().isPositional() && total != null && pager.records() >= total.greatest();
        Page page = fetcher.fetch(url, mayBePastTheEnd ? NO_SUCH_PAGE : Set.of()).orElse(null);
        if (page == null) {
          break;
        }
        total = totalAfter(total, page);
        long before = pager.records();
        // First, so that the rows of a repeated page are not blamed for their keys.
        pager.pass(page);
        if (pager.url() == null && !source.paging().isPositional()) {
          refuseEarlyEnd(page, number, total, pager.records());
        }
        page.writeRecords(rows, before);
      }
    } catch (SourceFault e) {
      throw new SourceFault("page " + number + " of the API " + e.getMessage());
    }
    ColumnCheck check = ColumnCheck.ofRecords(table, rows.columns());
    List<String> notes = Stream.concat(pager.notes().stream(), check.notes().stream()).toList();
    return new Extracted(total, pager.isOneSnapshot(), check.faults(), notes);
  }

  /** The feed's paging finds nothing after this page; the page itself may know better. */
  private void refuseEarlyEnd(Page last, long number, Extracted.@Nullable Total total, long records)
      throws SourceFault {
    if (number == 1) {
      boolean totalMet = total != null && total.spans(records);
      String sign =
          last.linkToNext() != null ? "its Link header" : last.signsOfMore().place(totalMet);
      if (sign != null) {
        throw new SourceFault(
            "says in " + sign + " that there is more, which the feed does not follow; " + advice());
      }
    }
    if (last.isPartial() && total == null) {
      throw new SourceFault(
          "answered 206 Partial Content and leads to no next page; set `total`, or page by `offset` or `page`");
    }
  }

  private String advice() {
    return switch (source.paging()) {
      case Paging.NextLink _ -> "check `next`";
      case Paging.Token _ -> "check `token.from`";
      default -> "set `next`, `token`, `page` or `offset`";
    };
  }

  private URI withCursor(URI url, @Nullable Long since) {
    PullCursor cursor = source.cursor();
    return cursor == null || since == null
        ? url
        : Urls.withParam(url, cursor.param(), cursor.type().text(since));
  }

  private Extracted.@Nullable Total totalAfter(Extracted.@Nullable Total soFar, Page page)
      throws SourceFault {
    String place = source.total();
    String text = place == null ? null : page.valueAt(place);
    // Some APIs count only for the first page.
    if (place == null || (text == null && soFar != null)) {
      return soFar;
    }
    if (text == null || !text.matches("[0-9]{1,18}")) {
      throw new SourceFault("has no whole number at " + place + "; check `total`");
    }
    long rows = Long.parseLong(text);
    return soFar == null ? Extracted.Total.of(rows) : soFar.and(rows);
  }
}
