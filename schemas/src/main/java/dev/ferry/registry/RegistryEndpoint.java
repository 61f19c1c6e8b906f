package dev.ferry.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ferry.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.InterruptException;

/** JSON requests to one registry, sent again for a while when the failure may pass. */
final class RegistryEndpoint {
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);

  /** How long a request is tried; each pause is twice the one before. */
  record Patience(int attempts, Duration timeout, Duration firstPause) {
    static final Patience DEFAULT = new Patience(4, Duration.ofSeconds(6), Duration.ofMillis(500));
  }

  /** An answer; its body is a missing node unless it is JSON. */
  record Reply(int status, JsonNode body) {
    boolean isOk() {
      return status / 100 == 2;
    }
  }

  private final String base;
  private final Map<String, String> headers;
  private final HttpClient http;
  private final Patience patience;

  RegistryEndpoint(URI url, Map<String, String> properties, Patience patience) {
    String authority = url.getRawAuthority();
    if (!Set.of("http", "https").contains(String.valueOf(url.getScheme()))
        || url.getHost() == null) {
      throw new IllegalArgumentException(
          "the registry's URL must look like https://HOST:PORT/PATH, with any special characters"
              + " of a password percent-encoded");
    }
    RegistrySecurity security = new RegistrySecurity(url, properties);
    this.base =
        url.getScheme()
            + "://"
            + authority.substring(authority.lastIndexOf('@') + 1)
            + url.getRawPath().replaceAll("/+$", "");
    this.headers = security.headers();
    this.patience = patience;
    HttpClient.Builder http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    security.tls().ifPresent(http::sslContext);
    this.http = http.connectTimeout(patience.timeout()).build();
  }

  Reply get(String path) {
    return send(request(path).build());
  }

  /** Only for requests that are safe to repeat. */
  Reply post(String path, Object body) {
    return send(
        request(path)
            .header("Content-Type", CONTENT_TYPE)
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(body)))
            .build());
  }

  RegistryException refusal(String action, Reply reply) {
    String reason =
        switch (reply.status()) {
          case 401, 403 ->
              "check basic.auth.user.info or bearer.auth.token in the client properties";
          default -> reply.body().path("message").asText("is this the URL of a schema registry?");
        };
    return new RegistryException(
        reply.status(),
        "the schema registry at %s did not %s (HTTP %d): %s"
            .formatted(base, action, reply.status(), reason),
        null);
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
    headers.forEach(request::header);
    return request.header("Accept", CONTENT_TYPE + ", application/json");
  }

  private Reply send(HttpRequest request) {
    try {
      for (int attempt = 1; ; attempt++) {
        boolean last = attempt == patience.attempts();
        try {
          Reply reply = sendOnce(request);
          if (last || !PASSING.contains(reply.status())) {
            return reply;
          }
        } catch (RegistryException e) {
          if (last) {
            throw e;
          }
        }
        Thread.sleep(patience.firstPause().toMillis() << (attempt - 1));
      }
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private Reply sendOnce(HttpRequest request) throws InterruptedException {
    // A request's own timeout ends with the headers, so it would not catch a body that stalls.
    CompletableFuture<HttpResponse<byte[]>> pending =
        http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    try {
      HttpResponse<byte[]> response =
          pending.get(patience.timeout().toMillis(), TimeUnit.MILLISECONDS);
      return new Reply(response.statusCode(), json(response.body()));
    } catch (TimeoutException e) {
      throw unreachable("it does not answer in time", e);
    } catch (ExecutionException e) {
      throw unreachable(String.valueOf(e.getCause()), e);
    } finally {
      pending.cancel(true);
    }
  }

  private RegistryException unreachable(String reason, Exception cause) {
    String message = "cannot reach the schema registry at " + base + ": " + reason;
    return new RegistryException(RegistryException.UNREACHABLE, message, cause);
  }

  private static JsonNode json(byte[] body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException _) {
      return MissingNode.getInstance();
    }
  }
}
