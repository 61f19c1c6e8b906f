package dev.ferry.intake.pulls.http;

import static dev.ferry.intake.pulls.MockApi.json;
import static dev.ferry.intake.pulls.MockApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.pulls.MockApi;
import dev.ferry.intake.pulls.Pulled;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final String SECRET = "s3c+r/t=";
  private static final String ENCODED = "s3c%2Br%2Ft%3D";

  private final MockApi api = new MockApi();
  private final MockApi other = new MockApi();
  private final Map<String, String> variables = new HashMap<>(Map.of("KEY", SECRET));

  @AfterEach
  void stop() {
    api.close();
    other.close();
  }

  private static String feed(String url, String settings) {
    return """
    name: orders
    fields: [{name: id, type: integer}]
    source:
      http: {url: "%s", headers: {X-Api-Key: "${env:KEY}"}, retries: 0, %s}
    """
        .formatted(url, settings);
  }

  private Pulled pull(String url, String settings) {
    Pulled pulled = Pulled.of(feed(url, settings), null, null, variables);
    assertThat(pulled.seal().toString()).doesNotContain("s3c");
    return pulled;
  }

  private static MockApi.Answer leadingTo(String how, String url) {
    return how.equals("link")
        ? json("[]").header("Link", "<" + url + ">; rel=next")
        : status(302).header("Location", url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "redirect"})
  void goWithEveryRequestToTheFeedsOrigin(String how) {
    api.answers(leadingTo(how, api.origin() + "/2"), json("[{'id': 1}]"));
    assertThat(pull(api.origin() + "/?key=${env:KEY}", "").wholeRows()).hasSize(1);
    assertThat(api.asked()).containsExactly("/?key=" + ENCODED, "/2");
    assertThat(api.sent("X-Api-Key")).containsExactly(SECRET, SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "redirect"})
  void anotherOriginIsNotAskedUnlessTheFeedListsIt(String how) {
    api.answers(leadingTo(how, other.origin() + "/2?key=" + ENCODED));
    assertThat(pull(api.origin(), "").fault())
        .contains("add " + other.origin() + " to `otherOrigins`");
    assertThat(other.asked()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "redirect"})
  void aListedOriginGetsNone(String how) {
    variables.put("PASSWORD", "s3cret");
    api.answers(leadingTo(how, other.origin() + "/2"));
    other.answers(json("[{'id': 1}]"));
    String url = api.origin().replace("//", "//me:${env:PASSWORD}@");
    assertThat(pull(url, "otherOrigins: ['" + other.origin() + "']").wholeRows()).hasSize(1);
    assertThat(api.sent("Authorization")).containsExactly("Basic bWU6czNjcmV0");
    assertThat(other.sent("Authorization")).containsExactly("none");
    assertThat(other.sent("X-Api-Key")).containsExactly("none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k=" + ENCODED, "sig=s3cond"})
  void aLinkThatEchoesThemIsNotFollowedToAnotherOrigin(String query) {
    variables.put("URL", api.origin() + "/?sig=s3cond");
    api.answers(leadingTo("link", other.origin() + "/2?" + query));
    assertThat(pull("${env:URL}", "otherOrigins: ['" + other.origin() + "']").fault())
        .contains("by a link that holds the feed's credentials");
    assertThat(other.asked()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"me%40x:${env:KEY}, me@x:s3c/r@t#?%41", "${env:KEY}, s3c/r@t#?%41:"})
  void aLoginMayHoldAnyCharacter(String login, String sent) {
    variables.put("KEY", "s3c/r@t#?%41");
    api.answers(json("[{'id': 1}]"));

    assertThat(pull(api.origin().replace("//", "//" + login + "@"), "").wholeRows()).hasSize(1);
    assertThat(api.sent("Authorization"))
        .containsExactly("Basic " + Base64.getEncoder().encodeToString(sent.getBytes(UTF_8)));
  }

  @Test
  void aVariableMayHoldWholeParameters() {
    variables.put("SIGNED", "v=1&sig=" + ENCODED);
    api.answers(json("[{'id': 1}]"));

    assertThat(pull(api.origin() + "/?${env:SIGNED}&limit=5", "").wholeRows()).hasSize(1);
    assertThat(api.asked()).containsExactly("/?v=1&sig=" + ENCODED + "&limit=5");
  }

  @Test
  void neverGoFromHttpsToHttp() throws Exception {
    String feed =
        feed(api.origin().replace("http:", "https:"), "otherOrigins: ['" + api.origin() + "']");
    Endpoint endpoint =
        new Endpoint((HttpSource) FeedLoader.parse(feed, "f").source(), new Environment(variables));
    assertThatThrownBy(() -> endpoint.request(URI.create(api.origin())))
        .hasMessageContaining("never goes from https to http");
  }

  @Test
  void stayOutOfEveryFault() {
    api.answers(json("denied " + SECRET));
    assertThat(pull(api.origin() + "/?key=${env:KEY}", "").fault()).contains("is not JSON");
    assertThat(pull("${env:KEY}", "").fault()).contains("`url` is not an http or https URL");
    assertThat(pull("${env:UNSET}", "").fault())
        .contains("the environment variable UNSET is not set");
    variables.put("KEY", "s3c\nret");
    assertThat(pull(api.origin(), "").fault()).contains("the header X-Api-Key cannot be sent");
  }
}
