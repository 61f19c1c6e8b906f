package dev.ferry.intake.pulls.http;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.ferry.feeds.HttpSource;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.intake.readers.JsonRecords;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLHandshakeException;
import org.apache.kafka.common.errors.InterruptException;

/** Gets whole pages, within a source's timeout, retries and rate limit. */
final class PageFetcher {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
  private static final int MAX_REDIRECTS = 5;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(500);
  private static final Duration MAX_BACKOFF = Duration.ofSeconds(30);
  private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(15);

  // One for all pulls, which share its connections. It follows no redirect by itself.
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final HttpSource source;
  private final Endpoint endpoint;
  private final Timekeeper time;
  private final Duration gap;
  private Instant notBefore = Instant.EPOCH;

  /** A fault that may be over by the next try. */
  private static final class Setback extends Exception {
    private static final long serialVersionUID = 1;

    final Duration retryAfter;

    Setback(String message, Duration retryAfter) {
      super(message);
      this.retryAfter = retryAfter;
    }

    Setback(String message) {
      this(message, Duration.ZERO);
    }
  }

  PageFetcher(HttpSource source, Endpoint endpoint, Timekeeper time) {
    this.source = source;
    this.endpoint = endpoint;
    this.time = time;
    Double rate = source.requestsPerSecond();
    gap = rate == null ? Duration.ZERO : Duration.ofNanos((long) Math.ceil(1e9 / rate));
  }

  /** The page, or nothing if the answer has one of the statuses in {@code absent}. */
  Optional<Page> fetch(URI url, Set<Integer> absent) throws SourceFault {
    Duration backoff = FIRST_BACKOFF;
    for (int tries = 1; ; tries++) {
      try {
        HttpResponse<byte[]> response = follow(url);
        return absent.contains(response.statusCode())
            ? Optional.empty()
            : Optional.of(pageOf(response));
      } catch (Setback e) {
        if (e.retryAfter.compareTo(MAX_RETRY_AFTER) > 0) {
          throw new SourceFault(
              "%s and asked for a wait of %d s; Ferry waits %d minutes at most"
                  .formatted(
                      e.getMessage(), e.retryAfter.toSeconds(), MAX_RETRY_AFTER.toMinutes()));
        }
        if (tries > source.retries()) {
          throw new SourceFault(e.getMessage() + (tries > 1 ? " (tried " + tries + " times)" : ""));
        }
        Instant retry = time.now().plus(Collections.max(List.of(backoff, e.retryAfter)));
        notBefore = Collections.max(List.of(notBefore, retry));
        backoff = Collections.min(List.of(backoff.multipliedBy(2), MAX_BACKOFF));
      }
    }
  }

  private HttpResponse<byte[]> follow(URI url) throws Setback, SourceFault {
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      HttpResponse<byte[]> response = send(endpoint.request(url));
      Optional<String> location = response.headers().firstValue("Location");
      if (!REDIRECTS.contains(response.statusCode()) || location.isEmpty()) {
        return response;
      }
      url = Urls.resolve(url, location.get());
    }
    throw new SourceFault("was redirected more than " + MAX_REDIRECTS + " times");
  }

  private HttpResponse<byte[]> send(HttpRequest request) throws Setback, SourceFault {
    Future<HttpResponse<byte[]>> response = null;
    try {
      time.sleep(Duration.between(time.now(), notBefore));
      notBefore = time.now().plus(gap);
      // A request's own timeout ends with the headers, and would let a body stall for ever.
      response = CLIENT.sendAsync(request, info -> new BoundedBody());
      return response.get(source.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      throw new Setback("did not arrive within the `timeout` of " + inSeconds(source.timeout()));
    } catch (ExecutionException e) {
      throw setbackFrom(e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      if (response != null) {
        response.cancel(true);
      }
    }
  }

  /** The client's own messages are left out: some of them quote what the server sent. */
  private static Setback setbackFrom(ExecutionException failure) throws SourceFault {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SourceFault fault) {
        throw fault;
      }
      if (cause instanceof GeneralSecurityException) {
        throw new SourceFault(
            "is on a server whose certificate is expired, untrusted or for another name");
      }
      if (cause instanceof UnresolvedAddressException) {
        return new Setback("is on a host whose name was not found");
      }
    }
    if (failure.getCause() instanceof SSLHandshakeException) {
      return new Setback("could not be reached: the TLS handshake failed");
    }
    return new Setback(
        failure.getCause() instanceof ConnectException
            ? "could not be reached: no connection to the server"
            : "was cut off before its end");
  }

  private Page pageOf(HttpResponse<byte[]> response) throws Setback, SourceFault {
    int status = response.statusCode();
    Optional<String> retryAfter = response.headers().firstValue("Retry-After");
    if (PASSING.contains(status) || (status == 403 && retryAfter.isPresent())) {
      throw new Setback("answered " + status, retryAfter.map(this::waitOf).orElse(Duration.ZERO));
    }
    if (status != 200 && status != 206) {
      boolean denied = status == 401 || status == 403;
      throw new SourceFault("answered " + status + (denied ? "; check the credentials" : ""));
    }
    try {
      return Page.scan(source, response.uri(), status, response.headers(), unpacked(response));
    } catch (StreamConstraintsException e) {
      throw new SourceFault("cannot be read: " + JsonRecords.describe(e));
    } catch (IOException _) {
      // Without a Content-Length, this is all that shows of a connection that was cut.
      throw new Setback("was cut off or is not JSON");
    }
  }

  private static byte[] unpacked(HttpResponse<byte[]> response) throws IOException, SourceFault {
    if (!response.headers().firstValue("Content-Encoding").orElse("").equalsIgnoreCase("gzip")) {
      return response.body();
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(response.body()))) {
      byte[] body = in.readNBytes(BoundedBody.MAX_BYTES + 1);
      if (body.length > BoundedBody.MAX_BYTES) {
        throw BoundedBody.tooLarge();
      }
      return body;
    }
  }

  /** {@code Retry-After} is a number of seconds or a date. */
  private Duration waitOf(String retryAfter) {
    if (retryAfter.matches("[0-9]{1,12}")) {
      return Duration.ofSeconds(Long.parseLong(retryAfter));
    }
    try {
      return Duration.between(
          time.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
    } catch (DateTimeException _) {
      return Duration.ZERO;
    }
  }

  private static String inSeconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }
}
