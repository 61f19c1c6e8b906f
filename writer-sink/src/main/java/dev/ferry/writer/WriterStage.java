package dev.ferry.writer;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.cluster.Topics;
import dev.ferry.stage.PartitionOwner;
import dev.ferry.stage.Purger;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import java.util.Optional;

/** The writer, for whichever partitions this process is given. */
public final class WriterStage implements Stage {
  static final String NAME = Topics.WRITER;

  private final PartitionOwner owner;
  private final Purger purger;

  private WriterStage(StageContext context, FeedCatalog catalog) {
    String input = context.topics().validated();
    owner =
        PartitionOwner.start(
            context, NAME, input, lease -> new WriterLane(context, catalog, lease).run());
    purger = new Purger(context, new Purger.Input(context.topics().name(NAME), input));
  }

  public static Stage start(StageContext context, FeedCatalog catalog) {
    return new WriterStage(context, catalog);
  }

  @Override
  public boolean isReady() {
    return owner.isReady();
  }

  @Override
  public Optional<String> problem() {
    return owner.problem();
  }

  @Override
  public void close() {
    owner.close();
    purger.close();
  }
}
