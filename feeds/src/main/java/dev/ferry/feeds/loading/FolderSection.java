package dev.ferry.feeds.loading;

import dev.ferry.feeds.FolderSource;
import dev.ferry.feeds.FolderSource.Ready;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A {@code source} that is a drop folder. */
final class FolderSection {
  /** The keys of {@code source} that belong to a folder. */
  static final List<String> KEYS = List.of("folder", "ready", "runPattern");

  private static final String WAYS = "manifest, marker, rename or {quiet: 5m}";

  private FolderSection() {}

  static FolderSource parse(Section source) {
    String folder = source.require("folder").text();
    if (folder.isBlank() || folder.contains("\0")) {
      throw source.require("folder").expected("the path of a folder");
    }
    Setting ready =
        source
            .find("ready")
            .orElseThrow(() ->
                source.error(
                    "a drop folder must say when a delivery is whole; set \"ready\" to " + WAYS));
    String runPattern = source.find("runPattern").map(FolderSection::runPattern).orElse(null);
    if (ready.isSection()) {
      Duration quiet = ready.section("quiet").require("quiet").positiveDuration();
      return new FolderSource(folder, Ready.QUIET, quiet, runPattern);
    }
    if (!List.of("manifest", "marker", "rename").contains(ready.text())) {
      throw ready.expected(WAYS);
    }
    return new FolderSource(folder, ready.oneOf(Ready.class), Duration.ZERO, runPattern);
  }

  private static String runPattern(Setting setting) {
    try {
      if (Pattern.compile(setting.text()).matcher("").groupCount() != 1) {
        throw setting.expected(
            "a pattern with one group in parentheses, around the run ID (write others as (?:…))");
      }
      return setting.text();
    } catch (PatternSyntaxException e) {
      throw setting.expected("a regular expression (" + e.getDescription() + ")");
    }
  }
}
