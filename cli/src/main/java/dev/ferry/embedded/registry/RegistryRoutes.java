package dev.ferry.embedded.registry;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ferry.console.Routes;
import dev.ferry.json.Json;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import org.jspecify.annotations.Nullable;

/** The embedded registry under {@code /registry}, in the words of Confluent's REST API. */
public final class RegistryRoutes implements Routes {
  public static final String PATH = "/registry";

  private record Failure(@JsonProperty("error_code") int code, @Nullable String message) {}

  private final RegistryLog log;

  public RegistryRoutes(EmbeddedRegistry registry) {
    log = registry.log();
  }

  @Override
  public void addTo(JavalinConfig server) {
    for (RegistryApi.Route route : RegistryApi.routes()) {
      server.routes.addHttpHandler(
          route.method(), PATH + route.path(), http -> answer(route, http));
    }
  }

  private void answer(RegistryApi.Route route, Context http) {
    RegistryRequest request = new RegistryRequest(http);
    Object answer;
    try {
      answer = log.update(state -> route.decide().apply(request, state));
    } catch (Refusal refusal) {
      http.status(refusal.reason().status);
      answer = new Failure(refusal.reason().code, refusal.getMessage());
    }
    http.contentType("application/vnd.schemaregistry.v1+json").result(Json.write(answer));
  }
}
