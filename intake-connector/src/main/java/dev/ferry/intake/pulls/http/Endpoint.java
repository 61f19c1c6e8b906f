package dev.ferry.intake.pulls.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.HttpSource;
import dev.ferry.intake.pulls.extract.SourceFault;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a source's requests may go, and which of them carry its credentials. */
final class Endpoint {
  private static final Pattern USER_INFO = Pattern.compile("://[^/?#]*@");
  private static final Pattern QUERY_VALUE = Pattern.compile("=[^&]+");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:\\w+}");

  private final Environment environment;
  private final String template;
  private final URI url;
  private final Set<String> otherOrigins = new HashSet<>();
  private final HttpRequest.Builder anonymous =
      HttpRequest.newBuilder()
          .header("Accept", "application/json")
          .header("Accept-Encoding", "gzip")
          .header("User-Agent", "ferry");
  private final HttpRequest.Builder trusted = anonymous.copy();

  Endpoint(HttpSource source, Environment environment) throws SourceFault {
    this.environment = environment;
    template = source.url();
    url = parse(resolveUrl(), "`url`");
    for (String origin : source.otherOrigins()) {
      otherOrigins.add(Urls.origin(parse(environment.resolve(origin), "one of `otherOrigins`")));
    }
    String login = url.getUserInfo();
    if (login != null) {
      // An API that takes its key as the user's name still needs the colon.
      String pair = login.contains(":") ? login : login + ":";
      String basic = Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
      trusted.setHeader("Authorization", "Basic " + basic);
    }
    for (Map.Entry<String, String> header : source.headers().entrySet()) {
      try {
        // A secret that was read from a file often keeps its line end.
        trusted.setHeader(header.getKey(), environment.resolve(header.getValue()).strip());
      } catch (IllegalArgumentException _) {
        throw new SourceFault("the header " + header.getKey() + " cannot be sent with this value");
      }
    }
  }

  URI url() {
    return url;
  }

  /** A request that has the feed's headers only if it goes to the origin of the feed's URL. */
  HttpRequest request(URI target) throws SourceFault {
    String origin = Urls.origin(target);
    if (origin.equals(Urls.origin(url))) {
      return trusted.copy().uri(target).build();
    }
    if (Urls.isHttps(url) && !Urls.isHttps(target)) {
      throw new SourceFault("is at " + origin + ", and Ferry never goes from https to http");
    }
    if (!otherOrigins.contains(origin)) {
      throw new SourceFault(
          "is at another origin; to go there without credentials, add %s to `otherOrigins`"
              .formatted(origin));
    }
    if (carriesCredentials(target)) {
      throw new SourceFault("is at " + origin + ", by a link that holds the feed's credentials");
    }
    return anonymous.copy().uri(target).build();
  }

  private boolean carriesCredentials(URI target) {
    String link = Urls.decode(target.getRawPath() + "?" + target.getRawQuery());
    // The whole of the feed's URL may be one variable, and its key one of its parameters.
    return !environment.redact(link).equals(link)
        || Arrays.stream(Objects.requireNonNullElse(url.getQuery(), "").split("&"))
            .anyMatch(param -> !template.contains(param) && link.contains(param));
  }

  /** A variable in the login or a parameter's value is plain text, whatever characters it holds. */
  private String resolveUrl() {
    int query = template.contains("?") ? template.indexOf('?') : template.length();
    return environment.resolve(
        USER_INFO.matcher(template.substring(0, query)).replaceFirst(this::encodeVariables)
            + QUERY_VALUE.matcher(template.substring(query)).replaceAll(this::encodeVariables));
  }

  private String encodeVariables(MatchResult part) {
    return Matcher.quoteReplacement(
        VARIABLE
            .matcher(part.group())
            .replaceAll(variable -> Urls.encode(environment.resolve(variable.group()))));
  }

  private static URI parse(String text, String setting) throws SourceFault {
    return Urls.parse(text)
        .filter(Urls::isHttp)
        .orElseThrow(() -> new SourceFault(setting + " is not an http or https URL"));
  }
}
