package dev.ferry.validator;

import dev.ferry.cluster.Topics;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.stage.CoreTopology;
import dev.ferry.stage.Purger;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import dev.ferry.stage.StreamsStage;
import java.time.Clock;
import org.apache.kafka.streams.Topology;

/** The validator as a Kafka Streams application. */
public final class ValidatorStage {
  private ValidatorStage() {}

  public static Stage start(StageContext context) {
    Topics topics = context.topics();
    return StreamsStage.start(
        context,
        "validator",
        topics.normalized(),
        topology(topics, context.feeds(), context.partitions(), context.clock()),
        new Purger.Input(topics.name(Topics.WRITER), topics.validated()));
  }

  static Topology topology(Topics topics, FeedVersions feeds, int partitions, Clock clock) {
    return CoreTopology.of(
        topics.normalized(),
        topics.validated(),
        (store, partition) ->
            new Validator(
                store,
                feeds,
                feed -> Topics.partitionOf(feed, partitions) == partition,
                clock,
                Observer.NONE));
  }
}
