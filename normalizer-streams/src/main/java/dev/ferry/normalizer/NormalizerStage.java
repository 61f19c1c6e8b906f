package dev.ferry.normalizer;

import dev.ferry.cluster.Topics;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import dev.ferry.stage.StreamsStage;

/** Runs the {@link Normalizer} on Kafka Streams. */
public final class NormalizerStage {
  private NormalizerStage() {}

  public static Stage start(StageContext context) {
    Topics topics = context.topics();
    return StreamsStage.start(
        context,
        "normalizer",
        topics.intake(),
        topics.normalized(),
        store -> new Normalizer(store, context.feeds()));
  }
}
