package dev.ferry.intake.pulls.http;

import static dev.ferry.intake.pulls.MockApi.bytes;
import static dev.ferry.intake.pulls.MockApi.cut;
import static dev.ferry.intake.pulls.MockApi.json;
import static dev.ferry.intake.pulls.MockApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.pulls.MockApi;
import dev.ferry.intake.pulls.Pulled;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.wire.RawChunker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetryTest {
  private static final MockApi.Answer FIRST = json("[{'id': 1}]").header("Link", "</2>; rel=next");
  private static final MockApi.Answer LAST = json("[{'id': 2}, {'id': 3}]");

  private final MockApi api = new MockApi();
  private final List<Long> waits = new ArrayList<>();
  private final Timekeeper time =
      new Timekeeper() {
        private Instant now = Instant.parse("2026-02-11T06:00:00Z");

        @Override
        public Instant now() {
          return now;
        }

        @Override
        public void sleep(Duration duration) {
          if (duration.compareTo(Duration.ZERO) > 0) {
            waits.add(duration.toMillis());
            now = now.plus(duration);
          }
        }
      };

  @AfterEach
  void stop() {
    api.close();
  }

  private List<String> extract(String settings) throws SourceFault {
    Feed feed =
        FeedLoader.parse(
            "{name: orders, fields: [{name: id, type: integer}], source: {http: {url: '%s', %s}}}"
                .formatted(api.origin(), settings),
            "orders.yaml");
    List<String> rows = new ArrayList<>();
    RawChunker chunker = new RawChunker(Pulled.ENVELOPE, "", "api", Pulled.into(rows));
    new HttpExtractor((HttpSource) feed.source(), feed.table(""), new Environment(Map.of()), time)
        .extract(null, chunker);
    chunker.flush();
    return rows;
  }

  @Test
  void waitsAsLongAsRetryAfterSays() throws Exception {
    api.answers(
        status(429).header("Retry-After", "7"),
        FIRST,
        status(503).header("Retry-After", "Wed, 11 Feb 2026 06:01:07 GMT"),
        LAST);
    assertThat(extract("")).containsExactly("1", "2", "3");
    assertThat(waits).containsExactly(7_000L, 60_000L);
  }

  @Test
  void givesUpAtOnceOnAWaitOfHours() {
    api.answers(status(429).header("Retry-After", "7200"));
    assertThatThrownBy(() -> extract("")).hasMessageContaining("asked for a wait of 7200 s");
    assertThat(waits).isEmpty();
  }

  @Test
  void backsOffABoundedNumberOfTimes() {
    api.answers(FIRST);
    api.thenAlways(status(500));
    assertThatThrownBy(() -> extract("retries: 3"))
        .hasMessage("page 2 of the API answered 500 (tried 4 times)");
    assertThat(waits).containsExactly(500L, 1_000L, 2_000L);
  }

  @Test
  void doesNotRepeatARequestThatWasRefused() {
    api.answers(status(401));
    assertThatThrownBy(() -> extract(""))
        .hasMessageEndingWith("answered 401; check the credentials");
    assertThat(api.asked()).hasSize(1);
  }

  @Test
  void aPageThatWasCutDoublesNoRow() throws Exception {
    api.answers(FIRST, cut("[{'id': 2}, ", Duration.ZERO), json("[{'id': 2}, {'i"), LAST);
    assertThat(extract("")).containsExactly("1", "2", "3");
  }

  @Test
  void theTimeoutCoversAStalledBody() {
    api.thenAlways(cut("[{'id': 1}", Duration.ofHours(1)));
    assertThatThrownBy(() -> extract("timeout: 300ms, retries: 1"))
        .hasMessageEndingWith("did not arrive within the `timeout` of 0.3 s (tried 2 times)");
  }

  @Test
  void theRateLimitCountsRedirectsToo() throws Exception {
    api.answers(FIRST, status(302).header("Location", "/moved"), LAST);
    assertThat(extract("requestsPerSecond: 4")).hasSize(3);
    assertThat(waits).containsExactly(250L, 250L);
  }

  @Test
  void endsARedirectLoop() {
    api.thenAlways(status(307).header("Location", "/again"));
    assertThatThrownBy(() -> extract("")).hasMessageEndingWith("redirected more than 5 times");
  }

  @Test
  void unpacksPagesUpToTheLimit() throws Exception {
    api.answers(gzip("[{\"id\": 1}]".getBytes(UTF_8)), gzip(new byte[BoundedBody.MAX_BYTES + 1]));
    assertThat(extract("")).containsExactly("1");
    assertThatThrownBy(() -> extract("")).hasMessageContaining("is larger than 64 MiB");
  }

  @Test
  void hangsUpOnAnEndlessBody() {
    api.answers(exchange -> {
      exchange.sendResponseHeaders(200, 0);
      while (!Thread.interrupted()) {
        exchange.getResponseBody().write(new byte[1 << 20]);
      }
    });
    assertThatThrownBy(() -> extract("")).hasMessageContaining("is larger than 64 MiB");
  }

  private static MockApi.Answer gzip(byte[] body) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(body);
    }
    return bytes(packed.toByteArray()).header("Content-Encoding", "gzip");
  }
}
