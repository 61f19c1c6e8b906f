package dev.ferry.cli.pipeline;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A command's FEED: a feed file, which is checked before anything is started, or a feed's name.
 *
 * @param file what the file defines, if it is one
 */
public record FeedArgument(String text, @Nullable Feed file) {

  public static FeedArgument of(String text) {
    // A feed's name has no dot or slash, so such a text that names no file is a wrong path.
    boolean isFile = text.contains(".") || text.contains("/") || Files.isRegularFile(Path.of(text));
    return new FeedArgument(text, isFile ? FeedLoader.load(Path.of(text)) : null);
  }

  public String name() {
    return file != null ? file.name() : text;
  }
}
