package dev.ferry.feeds.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.OutputSchemas;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FeedMistakesTest {
  private static final List<String> NOISE =
      List.of(
          "",
          "\n",
          "\t",
          "{",
          "}",
          "[",
          "]",
          ": ",
          ", ",
          "'",
          "\"",
          "\\",
          "&a ",
          "*a",
          "!",
          "null",
          "-1",
          "0",
          "99999999999999999999",
          "1e999",
          "é",
          "\0",
          "(",
          ")",
          "%",
          "?",
          "[]",
          "{}",
          "<<: ",
          "---\n",
          "\"\\U99999999\"",
          "quantity",
          "date",
          ".",
          "/");

  /** Each case is the lines of a feed after its name, then {@code => line N: message}. */
  static Stream<Arguments> mistakes() throws IOException {
    try (InputStream cases = FeedMistakesTest.class.getResourceAsStream("mistakes.txt")) {
      return Stream.of(new String(cases.readAllBytes(), UTF_8).split("\n\n"))
          .map(text -> text.strip().split("\n=> "))
          .map(parts -> Arguments.of("name: f\n" + parts[0], parts[1]));
    }
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesTheFileTheLineAndTheCause(String definition, String message) {
    assertThatThrownBy(() -> FeedLoader.parse(definition, "feed.yaml"))
        .isInstanceOf(FeedException.class)
        .hasMessageStartingWith("feed.yaml, " + message);
  }

  @Test
  void refusesAnAliasBomb() {
    String bomb =
        IntStream.range(1, 20)
            .mapToObj(i -> "a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)))
            .collect(joining("", "a0: &a0 x\n", ""));

    assertThatThrownBy(() -> FeedLoader.parse(bomb, "feed.yaml")).hasMessageContaining("too large");
    assertThatThrownBy(() -> FeedLoader.parse("[".repeat(100_000), "feed.yaml"))
        .isInstanceOf(FeedException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "postgres://me:hunter2@db/orders, true",
    "postgres://${env:USER}:hunter2@db/orders, true",
    "postgres://me:${env:A}hunter2@db/orders, true",
    "jdbc:postgresql://db/orders?user=me&password=hunter2, true",
    "jdbc:sqlserver://db;PWD=hunter2, true",
    "postgresql://me:ab;cd@db/orders, true",
    "postgresql://me:12;a=b@db/orders, true",
    "postgresql://me:ab/cd@db/orders, true",
    "postgresql://me:12/cd@db/orders, true",
    "postgresql://me:/cd@db/orders, true",
    "postgresql://me:ab?cd@db/orders, true",
    "postgresql://me:12?cd@db/orders, true",
    "postgresql://me:12#cd@db/orders, true",
    "postgresql://me:@cd@db/orders, true",
    "postgresql://me@server:hunter2@db/orders, true",
    "postgresql://${env:USER}_ro:hunter2@db/orders, true",
    "postgresql://me:${env:A}&cd@db/orders, true",
    "postgresql://me:${env:A}@cd@db/orders, true",
    "jdbc:mysql://me:ab;cd@db/orders, true",
    "jdbc:other://db/orders?proxy=http://me:hunter2@gate, true",
    "jdbc:db2://db:50000/orders:user=me@example;, false",
    "jdbc:postgresql://db/orders?password=;cd, true",
    "jdbc:postgresql://db/orders?password=${env:A};cd, true",
    "jdbc:oracle:thin:me/${env:A};cd@db, true",
    "jdbc:oracle:thin:me/${env:A}@db, false",
    "jdbc:sqlserver://db:1433;user=me@example;password=${env:A};encrypt=true, false",
    "jdbc:postgresql://[::1]:5432/orders?user=me@example, false",
    "'jdbc:postgresql://a:5432,b:${env:PORT}/orders?user=me@example', false",
    "postgresql://me@server:${env:A}@db:5432/orders, false",
    "postgresql://me@db:5432/orders?application_name=a@b, false",
    "https://api.example:8443/users/me@example, false",
    "https://api.example/orders?api_key=hunter2, true",
    "postgres://me:${env:PASSWORD}@db:5432/orders, false",
    "postgres://${env:USER}:${env:PASSWORD}@db/orders, false",
    "postgres://${env:LOGIN}@db/orders, false",
    "jdbc:postgresql://db:5432/orders?user=me@example&password=${env:PASSWORD}&ssl=true, false",
    "https://api.example:8443?contact=me@example, false"
  })
  void recognisesATypedPassword(String url, boolean typed) {
    assertThat(Passwords.areTypedIn(url)).isEqualTo(typed);
  }

  @Property(tries = 3000, seed = "1")
  void aDamagedFeedLoadsOrIsRefusedWithItsLine(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> tokens = new ArrayList<>(List.of(FeedLoaderTest.ORDERS.split("\\b")));
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      List<String> source = random.nextBoolean() ? NOISE : tokens;
      tokens.set(random.nextInt(tokens.size()), source.get(random.nextInt(source.size())));
    }
    try {
      Feed feed = FeedLoader.parse(String.join("", tokens), "feed.yaml");
      assertThat(OutputSchemas.of(feed, feed.table("")).getFields()).isNotEmpty();
    } catch (FeedException e) {
      assertThat(e).hasMessageMatching("feed\\.yaml, line [0-9]+: .+");
    }
  }
}
