package dev.ferry.console.api;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.console.Routes;
import dev.ferry.console.index.Query;
import dev.ferry.console.index.ReportId;
import dev.ferry.console.index.ReportStore;
import dev.ferry.console.index.RunIndex;
import dev.ferry.console.index.Summary;
import dev.ferry.report.Code;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import io.javalin.config.JavalinConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Listings and reports. */
public final class RunRoutes implements Routes {
  private final Supplier<RunIndex> index;
  private final ReportStore store;

  /** {@code index} throws while the index is not whole. */
  public RunRoutes(Supplier<RunIndex> index, ReportStore store) {
    this.index = index;
    this.store = store;
  }

  @Override
  public void addTo(JavalinConfig server) {
    server
        .routes
        .get("/api/runs", this::list)
        .get("/api/reports/{id}", this::report)
        .get("/api/feeds/{feed}/runs/<run>", this::run);
  }

  private void list(Context request) {
    Params params = new Params(request, "feed", "run", "status", "code", "q", "after", "limit");
    int limit = params.number("limit", 1, 1000, 100);
    String after = params.text("after");
    Query query =
        new Query(
            params.text("feed"),
            params.text("run"),
            params.choices("status", List.of(Status.values())),
            params.choice("code", List.of(Code.values())).orElse(null),
            params.text("q"),
            after == null ? null : idOf(after),
            limit + 1);
    List<Summary> found = index.get().list(query);
    if (found.size() > limit) {
      request.header("Link", "<?" + nextPage(request, found.get(limit - 1)) + ">; rel=\"next\"");
    }
    request.json(found.subList(0, Math.min(limit, found.size())));
  }

  private static String nextPage(Context request, Summary last) {
    Stream<String> filters =
        Arrays.stream(requireNonNullElse(request.queryString(), "").split("&"))
            .filter(param -> !param.isEmpty() && !param.startsWith("after="));
    return Stream.concat(filters, Stream.of("after=" + last.id())).collect(Collectors.joining("&"));
  }

  private void report(Context request) throws IOException {
    ReportFormat format = ReportFormat.askedFor(new Params(request, "format"));
    ReportId id = idOf(request.pathParam("id"));
    Optional<Report> report = index.get().find(id).flatMap(store::fetch);
    format.answer(
        request, report.orElseThrow(() -> new NotFoundResponse("there is no report " + id)));
  }

  private void run(Context request) throws IOException {
    Params params = new Params(request, "attempt", "format");
    String feed = request.pathParam("feed");
    String run = request.pathParam("run");
    String attempt = params.text("attempt");
    Supplier<Optional<Report>> standing =
        () ->
            Summary.standing(
                    index.get().list(Query.ofRun(feed, run)).stream()
                        .filter(report -> report.run().equals(run))
                        .filter(report -> attempt == null || report.attempt().equals(attempt))
                        .toList())
                .flatMap(store::fetch);
    String missing =
        "feed %s has no run %s%s"
            .formatted(feed, run, attempt == null ? "" : " with attempt " + attempt);
    // An open run may close between being listed and being fetched.
    Report report = standing.get().or(standing).orElseThrow(() -> new NotFoundResponse(missing));
    ReportFormat.askedFor(params).answer(request, report);
  }

  private static ReportId idOf(String text) {
    return ReportId.parse(text)
        .orElseThrow(() -> new BadRequestResponse(text + " is not the id of a listed report"));
  }
}
