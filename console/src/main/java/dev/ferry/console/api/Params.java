package dev.ferry.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A request's query. An unknown parameter is refused: a mistyped one could publish a run. */
final class Params {
  private final Map<String, String> values = new HashMap<>();

  Params(Context request, String... known) {
    String query = requireNonNullElse(request.queryString(), "");
    try {
      // Always UTF-8, where Javalin would take the charset of the body.
      UrlEncoded.decodeTo(query, (name, value) -> put(name, value, List.of(known)), UTF_8);
    } catch (IllegalArgumentException | IllegalStateException _) {
      throw new BadRequestResponse("the query must be UTF-8 with percent escapes");
    }
  }

  private void put(String name, String value, List<String> known) {
    if (!known.contains(name)) {
      throw new BadRequestResponse(
          "there is no parameter %s here; there is %s"
              .formatted(name, known.isEmpty() ? "none" : String.join(", ", known)));
    }
    if (values.put(name, value) != null) {
      throw new BadRequestResponse(name + " is given twice");
    }
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  int number(String name, int least, int most, int usual) {
    String text = values.getOrDefault(name, Integer.toString(usual));
    if (!text.matches("\\d{1,9}")
        || Integer.parseInt(text) < least
        || Integer.parseInt(text) > most) {
      throw new BadRequestResponse("%s must be from %s to %s".formatted(name, least, most));
    }
    return Integer.parseInt(text);
  }

  boolean flag(String name) {
    return choice(name, List.of(true, false)).orElse(false);
  }

  <T> Optional<T> choice(String name, List<T> allowed) {
    return Optional.ofNullable(values.get(name)).map(text -> oneOf(name, text, allowed));
  }

  /** Several, separated by commas. */
  <T> Set<T> choices(String name, List<T> allowed) {
    return Stream.ofNullable(values.get(name))
        .flatMap(text -> Arrays.stream(text.split(",")))
        .map(text -> oneOf(name, text, allowed))
        .collect(Collectors.toSet());
  }

  private static <T> T oneOf(String name, String text, List<T> allowed) {
    return allowed.stream()
        .filter(choice -> choice.toString().equals(text))
        .findFirst()
        .orElseThrow(() -> new BadRequestResponse(name + " must be one of " + allowed));
  }
}
