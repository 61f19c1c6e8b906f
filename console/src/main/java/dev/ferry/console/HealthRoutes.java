package dev.ferry.console;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ferry.stage.Stage;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code GET /health}: 200 while every stage of this process takes work, else 503. */
final class HealthRoutes implements Routes {
  static final String PATH = "/health";

  /** From best to worst. */
  enum State {
    @JsonProperty("up")
    UP,
    @JsonProperty("starting")
    STARTING,
    @JsonProperty("down")
    DOWN
  }

  record StageHealth(State status, @Nullable String problem) {}

  record Health(State status, Map<String, StageHealth> stages) {}

  private final Supplier<Map<String, Stage>> stages;
  private final Guard guard;

  HealthRoutes(Supplier<Map<String, Stage>> stages, Guard guard) {
    this.stages = stages;
    this.guard = guard;
  }

  @Override
  public void addTo(JavalinConfig server) {
    server.routes.get(PATH, this::answer).head(PATH, this::answer);
  }

  private void answer(Context request) {
    // A problem can name feeds and hosts, and this route is open to those without the token.
    boolean explain = guard.trusts(request);
    Map<String, StageHealth> each = new LinkedHashMap<>();
    stages.get().forEach((name, stage) -> each.put(name, healthOf(stage, explain)));
    State worst =
        each.values().stream()
            .map(StageHealth::status)
            .max(Comparator.naturalOrder())
            .orElse(State.UP);
    request
        .status(worst == State.UP ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
        .json(new Health(worst, each));
  }

  private static StageHealth healthOf(Stage stage, boolean explain) {
    return stage
        .problem()
        .map(problem -> new StageHealth(State.DOWN, explain ? problem : null))
        .orElseGet(() -> new StageHealth(stage.isReady() ? State.UP : State.STARTING, null));
  }
}
