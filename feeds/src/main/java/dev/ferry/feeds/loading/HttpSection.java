package dev.ferry.feeds.loading;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.Paging;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.Table;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source's {@code http}. */
final class HttpSection {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);
  private static final int DEFAULT_RETRIES = 5;
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern SECRET_HEADER =
      Pattern.compile("auth|cookie|key|token|secret|passw|signature", Pattern.CASE_INSENSITIVE);
  private static final Pattern USER_INFO = Pattern.compile("://([^/?#]*)@");

  private HttpSection() {}

  static HttpSource parse(Setting setting, Table table, @Nullable PullCursor cursor) {
    Section http =
        setting.section(
            "url",
            "headers",
            "records",
            "total",
            "next",
            "token",
            "page",
            "offset",
            "timeout",
            "retries",
            "requestsPerSecond",
            "otherOrigins");
    return new HttpSource(
        url(http.require("url")),
        headers(http.entries("headers")),
        http.find("records")
            .map(Setting::jsonPointer)
            .orElse(Objects.requireNonNullElse(table.read().records(), "")),
        http.find("total").map(HttpSection::place).orElse(null),
        paging(http),
        http.find("timeout").map(Setting::positiveDuration).orElse(DEFAULT_TIMEOUT),
        http.find("retries").map(retries -> retries.integer(0, 100)).orElse(DEFAULT_RETRIES),
        http.find("requestsPerSecond").map(rate -> rate.number(0.001, 100_000)).orElse(null),
        http.list("otherOrigins").stream().map(HttpSection::url).toList(),
        cursor);
  }

  private static String url(Setting setting) {
    String url = Passwords.url(setting);
    if (!url.matches("(?is)(https?://|\\$\\{env:).+")) {
      throw setting.error(setting.key() + ": expected a URL that starts with https:// or http://");
    }
    // Many APIs take their key as the user's name.
    Matcher user = USER_INFO.matcher(url);
    if (user.find() && !Environment.isReferredToIn(user.group(1))) {
      throw Passwords.refusal(setting);
    }
    return url;
  }

  private static Map<String, String> headers(List<Setting> entries) {
    Map<String, String> headers = new TreeMap<>();
    for (Setting header : entries) {
      if (!HEADER_NAME.matcher(header.key()).matches()) {
        throw header.error("this is not the name of a header");
      }
      boolean secret =
          SECRET_HEADER.matcher(header.key()).find() || header.text().matches("(?i)bearer .*");
      headers.put(header.key(), secret ? Passwords.secret(header) : header.text());
    }
    return Collections.unmodifiableMap(headers);
  }

  private static Paging paging(Section http) {
    List<String> given = Stream.of("next", "token", "page", "offset").filter(http::has).toList();
    if (given.isEmpty()) {
      return new Paging.LinkHeader();
    }
    if (given.size() > 1) {
      throw http.error("an API is paged in one way, but this has " + String.join(" and ", given));
    }
    Setting setting = http.require(given.getFirst());
    return switch (setting.key()) {
      case "next" ->
          setting.text().equalsIgnoreCase("Link")
              ? new Paging.LinkHeader()
              : new Paging.NextLink(place(setting));
      case "token" -> {
        Section token = setting.section("from", "param");
        yield new Paging.Token(place(token.require("from")), token.require("param").text());
      }
      case "page" -> new Paging.PageNumber(param(setting), first(setting, 1));
      default -> new Paging.Offset(param(setting), first(setting, 0));
    };
  }

  /** From {@code page: p}, or {@code page: {param: p, first: 0}}. */
  private static String param(Setting counter) {
    return counter.isSection()
        ? counter.section("param", "first").require("param").text()
        : counter.text();
  }

  private static long first(Setting counter, long otherwise) {
    Optional<Setting> first =
        counter.isSection() ? counter.section("param", "first").find("first") : Optional.empty();
    return first.map(found -> found.wholeNumber(0, 1)).orElse(otherwise);
  }

  /** A header must look like one, so that a pointer that lacks its slash is not taken for one. */
  private static String place(Setting setting) {
    if (!setting.text().matches("/.*|[A-Z][\\w-]*|\\w+-[\\w-]+")) {
      throw setting.expected(
          "a JSON Pointer such as /meta/next, or a header such as X-Total-Count");
    }
    return setting.text();
  }
}
