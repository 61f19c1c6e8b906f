package dev.ferry.console;

import dev.ferry.console.api.Checker;
import dev.ferry.console.api.FeedRoutes;
import dev.ferry.console.api.RunRoutes;
import dev.ferry.console.api.UploadRoutes;
import dev.ferry.console.index.Follower;
import dev.ferry.console.index.ReportStore;
import dev.ferry.console.index.RunIndex;
import dev.ferry.console.metrics.RunMetrics;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import io.javalin.config.JavalinConfig;
import io.javalin.http.ServiceUnavailableResponse;
import io.javalin.http.staticfiles.Location;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The console stage: the API and the pages, over an index that it reads in the background. */
public final class Console implements Stage, Routes {
  private static final Duration CATCH_UP_PATIENCE = Duration.ofSeconds(10);

  private final RunIndex index = new RunIndex();
  private final StageContext context;
  private final RunMetrics metrics;
  private final UploadRoutes uploads;
  private final Follower follower;

  public Console(StageContext context, Checker checker) {
    this.context = context;
    metrics = new RunMetrics(index, context.feeds(), context.clock(), this::isCaughtUp);
    uploads = new UploadRoutes(context, index, checker);
    follower = new Follower(context.cluster(), index, metrics::time);
  }

  public RunMetrics metrics() {
    return metrics;
  }

  @Override
  public void addTo(JavalinConfig server) {
    uploads.addTo(server);
    new RunRoutes(this::wholeIndex, new ReportStore(context.cluster(), index)).addTo(server);
    new FeedRoutes(context.feeds(), this::wholeIndex, context.clock()).addTo(server);
    server.staticFiles.add(pages -> {
      pages.directory = "/dev/ferry/console/web";
      pages.location = Location.CLASSPATH;
      // Every build gives its files the same date, so a cached one would outlive an upgrade.
      pages.headers = Map.of("Cache-Control", "no-store");
    });
  }

  private boolean isCaughtUp() {
    return follower.awaitCaughtUp(Duration.ZERO);
  }

  private RunIndex wholeIndex() {
    if (!follower.awaitCaughtUp(CATCH_UP_PATIENCE)) {
      throw new ServiceUnavailableResponse("Ferry is still reading the ledger; try again shortly");
    }
    return index;
  }

  /** Uploads are taken at once; only listings wait for the index. */
  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public Optional<String> problem() {
    return follower.problem();
  }

  @Override
  public void close() {
    uploads.close();
    follower.close();
  }
}
