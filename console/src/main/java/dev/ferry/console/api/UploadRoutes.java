package dev.ferry.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.console.Routes;
import dev.ferry.console.index.RunIndex;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.intake.delivery.DeliveryException;
import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.stage.StageContext;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Submission;
import io.javalin.config.JavalinConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a file as a request's body, and sends it as a run or only checks it. */
public final class UploadRoutes implements Routes, AutoCloseable {
  private static final Duration INDEX_PATIENCE = Duration.ofSeconds(5);

  private final StageContext context;
  private final RunIndex index;
  private final Checker checker;
  private final Path folder;

  // Files wait their turn on disk, so that the heap does not grow with the number of uploads.
  private final Semaphore sends = new Semaphore(4, true);
  private final Semaphore checks = new Semaphore(2, true);

  private @Nullable RunSender sender;

  public UploadRoutes(StageContext context, RunIndex index, Checker checker) {
    this.context = context;
    this.index = index;
    this.checker = checker;
    folder = context.stateDirectory().resolve("uploads");
    try {
      Spool.prepare(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void addTo(JavalinConfig server) {
    server
        .routes
        .post("/api/feeds/{feed}/runs", this::send)
        .post("/api/feeds/{feed}/check", this::check);
  }

  private void check(Context request) throws IOException, InterruptedException {
    Params params = new Params(request, "name", "run", "format");
    ReportFormat format = ReportFormat.askedFor(params);
    Feed feed = FeedRoutes.feedOf(request, context.feeds());
    if (format == ReportFormat.JSON) {
      Report report =
          receive(request, params, feed, checks, input -> checker.check(feed, input, null));
      request.status(statusOf(report)).json(report);
      return;
    }
    // The status is known only after the last fault, so the faults wait on disk.
    try (Spool faults = Spool.in(folder);
        OutputStream out = Files.newOutputStream(faults.file())) {
      ErrorsCsv csv = new ErrorsCsv(out);
      Report report =
          receive(request, params, feed, checks, input -> checker.check(feed, input, csv));
      csv.flush();
      Files.copy(faults.file(), ReportFormat.csvBody(request.status(statusOf(report)), report));
    }
  }

  private void send(Context request) throws IOException, InterruptedException {
    Params params =
        new Params(request, "name", "run", "supersedes", "reason", "allowShrink", "wait");
    int wait = params.number("wait", 0, 3600, 60);
    Feed feed = FeedRoutes.feedOf(request, context.feeds());
    RunSender.Sent sent =
        receive(request, params, feed, sends, input -> sender().send(feed, input));
    Report report = await(sent, feed, wait);
    if (report.status() == Status.OPEN) {
      index.addUnanswered(report);
    } else {
      index.awaitOutcome(report, INDEX_PATIENCE);
    }
    String run = URLEncoder.encode(report.run(), UTF_8).replace("+", "%20");
    request
        .status(statusOf(report))
        .header("Location", "runs/" + run + "?attempt=" + report.attempt())
        .json(report);
  }

  private <T> T receive(
      Context request, Params params, Feed feed, Semaphore turns, Function<RunInput, T> use)
      throws IOException, InterruptedException {
    Delivery.Options options = optionsOf(request, params);
    String name = requireNonNullElse(params.text("name"), "upload");
    if (name.length() > Limits.NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
      throw new BadRequestResponse(
          "name may have up to " + Limits.NAME_LENGTH + " printable characters");
    }
    try (Spool spool = Spool.receive(request, folder, feed.capacity().maxBytes())) {
      turns.acquire();
      try (Delivery delivery = Delivery.named(feed, spool.file(), name, options)) {
        return use.apply(delivery);
      } catch (DeliveryException e) {
        throw new BadRequestResponse(String.valueOf(e.getMessage()));
      } finally {
        turns.release();
      }
    }
  }

  private static Delivery.Options optionsOf(Context request, Params params) {
    String reason = params.text("reason");
    if (reason != null && reason.length() > Limits.REASON_LENGTH) {
      throw new BadRequestResponse("reason is longer than " + Limits.REASON_LENGTH + " characters");
    }
    Submission submission =
        new Submission(
            "upload from " + request.ip(),
            null,
            runId(params, "supersedes"),
            reason,
            false,
            params.flag("allowShrink"),
            null);
    return new Delivery.Options(runId(params, "run"), null, submission);
  }

  private static @Nullable String runId(Params params, String name) {
    String id = params.text(name);
    Optional<String> problem = Optional.ofNullable(id).flatMap(Attempt::problemWithId);
    if (problem.isPresent()) {
      throw new BadRequestResponse(name + " " + problem.get());
    }
    return id;
  }

  /** The outcome, or else a report that says that the run is open. */
  private Report await(RunSender.Sent sent, Feed feed, int seconds) throws InterruptedException {
    ReportBuilder open =
        sent.attempt()
            .report(Status.OPEN)
            .feedVersion(feed.version())
            .owner(feed.owner())
            .origin(Origin.FILE)
            .receivedAt(context.clock().instant());
    try {
      Report report = sent.report().get(seconds, TimeUnit.SECONDS);
      return report.status() == Status.FAILED
          ? open.waitingFor(report.diagnostics().stream().map(Diagnostic::message).toList()).build()
          : report;
    } catch (TimeoutException | ExecutionException _) {
      sent.report().cancel(false);
      return open.waitingFor(List.of("the pipeline, which has the whole file")).build();
    }
  }

  private static HttpStatus statusOf(Report report) {
    return switch (report.status()) {
      case REJECTED -> HttpStatus.UNPROCESSABLE_CONTENT;
      case OPEN -> HttpStatus.ACCEPTED;
      default -> HttpStatus.OK;
    };
  }

  private synchronized RunSender sender() {
    if (sender == null) {
      sender = new RunSender(context.cluster(), context.clock());
    }
    return sender;
  }

  @Override
  public synchronized void close() {
    if (sender != null) {
      sender.close();
    }
  }
}
