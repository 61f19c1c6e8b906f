package dev.ferry.console.api;

import dev.ferry.console.Routes;
import dev.ferry.console.index.RunIndex;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.function.Supplier;

/** The deployed feeds, and where each stands. */
public record FeedRoutes(FeedVersions feeds, Supplier<RunIndex> index, Clock clock)
    implements Routes {

  @Override
  public void addTo(JavalinConfig server) {
    server.routes.get("/api/feeds", this::list).get("/api/feeds/{feed}", this::one);
  }

  static Feed feedOf(Context request, FeedVersions feeds) {
    String name = request.pathParam("feed");
    return feeds
        .current(name)
        .orElseThrow(() ->
            new NotFoundResponse("no feed called " + name + " is deployed; see `ferry apply`"));
  }

  private void list(Context request) {
    RunIndex runs = index.get();
    Instant now = clock.instant();
    request.json(feeds.all().stream().map(feed -> FeedView.of(feed, runs, now, false)).toList());
  }

  private void one(Context request) {
    request.json(FeedView.of(feedOf(request, feeds), index.get(), clock.instant(), true));
  }
}
