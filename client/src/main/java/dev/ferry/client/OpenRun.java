package dev.ferry.client;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Futures;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An attempt at a run that is being sent. Only {@link #finish} sends the manifest, and without that
 * nothing is published: a run that is closed unfinished, or of which any call has thrown, is
 * rejected at its deadline unless it is sent again. Not thread-safe.
 *
 * <p>Rows go to one part, unless {@link #part} or {@link #table} names others. Parts are published
 * in the order in which they were first named.
 */
public final class OpenRun implements AutoCloseable {
  private static final String DEFAULT_PART = "events";

  /** Rows are sent once this much is held, in all parts together. */
  private static final int HELD_BYTES = 256 << 10;

  /** The manifest, as the events topic has it. */
  record Manifest(
      List<PartWriter.Entry> parts,
      Map<String, String> totals,
      @Nullable Instant asOf,
      @Nullable String supersedes,
      @Nullable String reason) {}

  private final Attempt attempt;
  private final CompletableFuture<Report> report;
  private final Function<byte[], Future<?>> kafka;
  private final Map<String, PartWriter> parts = new LinkedHashMap<>();
  private final Map<PartWriter, EventWriter> held = new LinkedHashMap<>();
  private final Queue<Future<?>> unconfirmed = new ArrayDeque<>();
  private final Map<String, String> totals = new LinkedHashMap<>();
  private @Nullable Instant asOf;
  private @Nullable String supersedes;
  private @Nullable String reason;
  private int heldBytes;
  private boolean finished;
  private boolean abandoned;

  OpenRun(Attempt attempt, CompletableFuture<Report> report, Function<byte[], Future<?>> kafka) {
    this.attempt = attempt;
    this.report = report;
    this.kafka = kafka;
  }

  /** Adds a row to the run's one part; see {@link PartWriter#send}. */
  public void send(Map<String, ?> row) {
    part(DEFAULT_PART).send(row);
  }

  /** The run's one part, set up for {@link PartWriter#sendValues}, which is the fastest way. */
  public PartWriter columns(String... names) {
    return part(DEFAULT_PART).columns(names);
  }

  /** The part with this name, which is in the manifest from now on, even if it gets no rows. */
  public PartWriter part(String name) {
    return named(null, name);
  }

  /** A part of one table, in a feed of several. No two tables may share a part's name. */
  public PartWriter part(String table, String name) {
    return named(table, name);
  }

  /** The one part of a table, in a feed of several. It has the table's name. */
  public PartWriter table(String name) {
    return named(name, name);
  }

  /** Has Ferry check that a field adds up to this over the whole run. Returns this run. */
  public OpenRun total(String field, BigDecimal sum) {
    totals.put(field, sum.toPlainString());
    return this;
  }

  /** Says what moment the data describes, by which snapshots are ordered. Returns this run. */
  public OpenRun asOf(Instant time) {
    asOf = time;
    return this;
  }

  /** Makes this run the correction of an accepted one. Returns this run. */
  public OpenRun supersedes(String run, String reason) {
    supersedes = run;
    this.reason = reason;
    return this;
  }

  /** Hands the rows held so far to Kafka, so that a slow run shows in {@code ferry runs}. */
  public void flush() {
    step(this::sendHeld);
  }

  /**
   * Sends the remaining rows and the manifest, and returns once Kafka has them all.
   *
   * @return the attempt's report: accepted, duplicate or rejected; or failed, for an alert such as
   *     {@code unknown-feed} or {@code late-events}. Wait with a timeout, since the pipeline may be
   *     down; the run is judged whether or not anyone waits.
   * @throws KafkaException if not all could be sent; sending the run again is safe
   */
  public CompletableFuture<Report> finish() {
    step(() -> {
      if (parts.isEmpty()) {
        part(DEFAULT_PART);
      }
      // The last rows share the manifest's event, so a small run is a single record.
      Iterator<EventWriter> events = held.values().iterator();
      EventWriter last = new EventWriter(attempt);
      if (events.hasNext()) {
        last = events.next();
        events.remove();
      }
      sendHeld();
      unconfirmed.forEach(Futures::await);
      List<PartWriter.Entry> entries = parts.values().stream().map(PartWriter::entry).toList();
      Futures.await(kafka.apply(last.end(new Manifest(entries, totals, asOf, supersedes, reason))));
    });
    finished = true;
    return report;
  }

  /** Abandons the run, unless it is finished. */
  @Override
  public void close() {
    if (!finished) {
      abandoned = true;
      held.clear();
      report.cancel(false);
    }
  }

  /** Writes one row of a part. */
  void write(PartWriter part, Consumer<EventWriter> row) {
    step(() -> {
      EventWriter event = held.get(part);
      int before = event == null ? 0 : event.heldBytes();
      if (event == null) {
        event = part.beginEvent(attempt);
        held.put(part, event);
      }
      row.accept(event);
      heldBytes += event.heldBytes() - before;
      if (heldBytes >= HELD_BYTES) {
        sendHeld();
      }
    });
  }

  private void sendHeld() {
    held.values().forEach(event -> unconfirmed.add(kafka.apply(event.end(null))));
    held.clear();
    heldBytes = 0;
    while (!unconfirmed.isEmpty() && unconfirmed.element().isDone()) {
      Futures.await(unconfirmed.remove());
    }
  }

  private PartWriter named(@Nullable String table, String name) {
    PartWriter known = parts.get(name);
    if (known == null || !Objects.equals(known.table(), table)) {
      step(() -> {
        if (known != null) {
          throw new IllegalArgumentException("part " + name + " belongs to another table");
        }
        parts.put(name, new PartWriter(this, table, checked("a part's name", name)));
      });
    }
    return requireNonNull(parts.get(name));
  }

  /** Whatever the step throws abandons the run, since a row may be missing from it. */
  private void step(Runnable step) {
    if (finished || abandoned) {
      throw new IllegalStateException(
          "run " + attempt.run() + (finished ? " is finished" : " has failed or was closed"));
    }
    try {
      step.run();
    } catch (Throwable e) {
      close();
      throw e;
    }
  }

  static String checked(String what, String id) {
    Optional<String> problem = Attempt.problemWithId(id);
    if (problem.isPresent()) {
      throw new IllegalArgumentException(what + " " + problem.get());
    }
    return id;
  }
}
