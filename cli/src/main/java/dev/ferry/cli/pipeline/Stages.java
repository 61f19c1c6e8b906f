package dev.ferry.cli.pipeline;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.cli.check.LocalCheck;
import dev.ferry.cluster.Topics;
import dev.ferry.console.Console;
import dev.ferry.intake.events.EventIntakeStage;
import dev.ferry.intake.sources.SourcesStage;
import dev.ferry.normalizer.NormalizerStage;
import dev.ferry.postgres.TargetsStage;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import dev.ferry.validator.ValidatorStage;
import dev.ferry.writer.WriterStage;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;

/** The stages that run in this process. */
public final class Stages implements AutoCloseable {
  private final Map<String, Stage> running = new ConcurrentSkipListMap<>();

  /**
   * Starts the stages, without waiting for them.
   *
   * @param withSources whether intake also watches folders and schedules, as only {@code serve}
   *     should
   */
  public void start(
      Set<StageName> names, boolean withSources, StageContext context, FeedCatalog catalog) {
    if (names.contains(StageName.INTAKE)) {
      running.put("intake", EventIntakeStage.start(context));
      if (withSources) {
        running.put("sources", SourcesStage.start(context));
      }
    }
    if (names.contains(StageName.NORMALIZER)) {
      running.put("normalizer", NormalizerStage.start(context));
    }
    if (names.contains(StageName.VALIDATOR)) {
      running.put("validator", ValidatorStage.start(context));
    }
    if (names.contains(StageName.WRITER)) {
      running.put(Topics.WRITER, WriterStage.start(context, catalog));
    }
    if (names.contains(StageName.TARGETS)) {
      running.put("targets", TargetsStage.start(context));
    }
    if (names.contains(StageName.CONSOLE)) {
      running.put("console", new Console(context, LocalCheck::of));
    }
  }

  public Map<String, Stage> byName() {
    return Collections.unmodifiableMap(running);
  }

  public boolean areReady() {
    return running.values().stream().allMatch(Stage::isReady);
  }

  public Optional<String> problem() {
    return running.entrySet().stream()
        .flatMap(
            stage -> stage.getValue().problem().map(why -> stage.getKey() + ": " + why).stream())
        .findFirst();
  }

  /** Stops them side by side, since each mostly waits for Kafka. */
  @Override
  public void close() {
    List<CompletableFuture<Void>> closing =
        running.values().stream()
            .map(
                stage -> CompletableFuture.runAsync(stage::close, task -> new Thread(task).start()))
            .toList();
    closing.forEach(CompletableFuture::join);
    running.clear();
  }
}
