package dev.ferry.intake.init;

import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.loading.FeedLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Drafts a feed from any file that can give one. */
public final class StarterFeed {
  private StarterFeed() {}

  /**
   * The text of a commented feed file.
   *
   * @param name the feed's name, or null to take it from the file
   * @param given what the user says about a sample: its encoding, sheet and records
   * @throws FeedException if the file gives no feed; the message says why
   */
  public static String draft(
      Path file, @Nullable String name, ReadOptions given, Dialogue dialogue) {
    if (!Files.isRegularFile(file)) {
      throw new FeedException(file + (Files.exists(file) ? " is not a file" : ": no such file"));
    }
    try {
      Optional<FeedDraft> described = Descriptors.draft(file, dialogue);
      FeedDraft draft =
          described.isPresent() ? described.get() : new Sampler(file, dialogue).draft(given);
      String text = FeedText.of(name != null ? new FeedDraft(name, draft.tables()) : draft);
      check(text, dialogue);
      return text;
    } catch (IOException e) {
      // There is no feed yet in which to change a setting.
      String cause = String.valueOf(e.getMessage()).replace("set read.", "set --");
      throw new FeedException(file + ": " + cause.replace("(read.", "(--"));
    }
  }

  private static void check(String text, Dialogue dialogue) {
    try {
      FeedLoader.parse(text, "the draft");
    } catch (FeedException e) {
      dialogue.warn("edit before use: " + e.getMessage());
    }
  }
}
