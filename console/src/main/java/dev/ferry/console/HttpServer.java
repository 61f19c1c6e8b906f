package dev.ferry.console;

import dev.ferry.cluster.Failures;
import dev.ferry.json.Json;
import dev.ferry.stage.Stage;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one port of a process: {@code /health} and any other routes, behind a {@link Guard}. */
public final class HttpServer implements AutoCloseable {

  /**
   * Where to listen.
   *
   * @param port 0 for any free one
   * @param token what requests must carry; a blank one counts as none
   */
  public record Settings(String host, int port, @Nullable String token) {

    /** Throws {@link IllegalArgumentException} if other machines would get in with no token. */
    public Settings {
      token = token == null || token.isBlank() ? null : token.strip();
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("--port must be from 0 to 65535, not " + port);
      }
      if (token == null && !Guard.isLoopback(host)) {
        throw new IllegalArgumentException(
            "listening on "
                + host
                + " lets other machines in, so it needs a token: set FERRY_TOKEN");
      }
    }

    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  private final Javalin javalin;

  private HttpServer(Javalin javalin) {
    this.javalin = javalin;
  }

  /**
   * Returns once the port is open.
   *
   * @param stages those of this process, by name, asked for at each health check
   * @throws UncheckedIOException if the address cannot be listened on
   */
  public static HttpServer start(
      Settings settings, Supplier<Map<String, Stage>> stages, List<Routes> routes) {
    Guard guard = new Guard(settings.token());
    Javalin javalin =
        Javalin.create(server -> {
          configure(server);
          guard.addTo(server);
          new Errors().addTo(server);
          new HealthRoutes(stages, guard).addTo(server);
          routes.forEach(group -> group.addTo(server));
        });
    try {
      return new HttpServer(javalin.start(settings.host(), settings.port()));
    } catch (JavalinException e) {
      throw new UncheckedIOException(
          "cannot listen on %s (%s); choose another --port or --host"
              .formatted(settings, Failures.rootMessage(e)),
          new IOException(e));
    }
  }

  public int port() {
    return javalin.port();
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private static void configure(JavalinConfig server) {
    server.startup.showJavalinBanner = false;
    server.startup.showOldJavalinVersionWarning = false;
    server.startup.startupWatcherEnabled = false;
    server.jsonMapper(new JavalinJackson(Json.MAPPER, false));
  }
}
