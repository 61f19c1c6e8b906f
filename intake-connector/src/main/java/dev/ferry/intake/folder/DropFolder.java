package dev.ferry.intake.folder;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FolderSource;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.delivery.FileErrors;
import dev.ferry.intake.sources.FeedSource;
import dev.ferry.report.Report;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A feed's drop folder as a source: looks at it whenever it may have changed. */
public final class DropFolder implements FeedSource {
  private final Feed feed;
  private final FolderSource source;
  private final Path path;
  private final Function<RunInput, Report> pipeline;
  private final Clock clock;
  private final FolderWatch watch;
  private @Nullable Collector collector;

  /**
   * Touches nothing until it is polled.
   *
   * @param pipeline sends a run and waits for its report
   */
  public DropFolder(
      Feed feed, FolderSource source, Path path, Function<RunInput, Report> pipeline, Clock clock) {
    this.feed = feed;
    this.source = source;
    this.path = path;
    this.pipeline = pipeline;
    this.clock = clock;
    watch = new FolderWatch(path);
  }

  @Override
  public void poll() throws IOException, InterruptedException {
    if (!watch.await()) {
      return;
    }
    try {
      if (collector == null) {
        collector = new Collector(feed, source, prepare(), pipeline, clock);
      }
      watch.include(path);
      long start = System.nanoTime();
      Collector.Round round = collector.collect();
      round.waitingFolders().forEach(watch::include);
      watch.looked(
          round.sent() ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - start),
          round.waiting());
    } catch (FileSystemException e) {
      throw new IOException(e.getFile() + ": " + FileErrors.causeOf(e), e);
    }
  }

  private Path prepare() throws IOException {
    if (!Files.exists(path)) {
      Files.createDirectories(path);
    }
    if (!Files.isDirectory(path) || !Files.isWritable(path)) {
      throw new IOException(path + " must be a folder that Ferry may write to, to move deliveries");
    }
    return path.toRealPath();
  }

  @Override
  public void close() throws IOException {
    watch.close();
  }
}
