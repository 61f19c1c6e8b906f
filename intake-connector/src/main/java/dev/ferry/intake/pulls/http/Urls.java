package dev.ferry.intake.pulls.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.intake.pulls.extract.SourceFault;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Builds URLs. No message here quotes one, since a URL may hold a key. */
final class Urls {
  /** What browsers encode without being asked, and {@link URI} refuses. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\x21-\\x7E]|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  private Urls() {}

  /** The absolute http or https URL that a link means on the page at {@code base}. */
  static URI resolve(URI base, String link) throws SourceFault {
    // URI.resolve would drop the last segment of the path before a bare query.
    String reference = link.startsWith("?") ? withoutQuery(base) + link : link;
    return parse(reference)
        .map(base::resolve)
        .filter(Urls::isHttp)
        .orElseThrow(() -> new SourceFault("leads to something that is not an http or https URL"));
  }

  static Optional<URI> parse(String text) {
    try {
      String legal = ILLEGAL.matcher(text.strip()).replaceAll(illegal -> encode(illegal.group()));
      return Optional.of(new URI(legal));
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  static boolean isHttp(URI url) {
    return url.getHost() != null
        && url.getPort() <= 0xFFFF
        && ("http".equalsIgnoreCase(url.getScheme()) || isHttps(url));
  }

  static boolean isHttps(URI url) {
    return "https".equalsIgnoreCase(url.getScheme());
  }

  /** Scheme, host and port, spelled the same way for URLs that differ only in case or default. */
  static String origin(URI url) {
    boolean usualPort = url.getPort() < 0 || url.getPort() == (isHttps(url) ? 443 : 80);
    String port = usualPort ? "" : ":" + url.getPort();
    return (url.getScheme() + "://" + url.getHost() + port).toLowerCase(Locale.ROOT);
  }

  /** The URL with this query parameter, in place of any that it had of that name. */
  static URI withParam(URI url, String name, String value) {
    StringJoiner query = new StringJoiner("&", withoutQuery(url) + "?", "");
    for (String pair : Objects.requireNonNullElse(url.getRawQuery(), "").split("&")) {
      if (!pair.isEmpty() && !decode(pair.split("=", 2)[0]).equals(name)) {
        query.add(pair);
      }
    }
    return URI.create(query.add(encode(name) + "=" + encode(value)).toString());
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Undoes the percent-encoding of part of a {@link URI}. */
  static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static String withoutQuery(URI url) {
    return url.toString().split("[?#]", 2)[0];
  }
}
