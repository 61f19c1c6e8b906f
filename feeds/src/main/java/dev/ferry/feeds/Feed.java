package dev.ferry.feeds;

import dev.ferry.report.Mode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One version of a feed.
 *
 * @param version a hash of the definition that ignores comments and layout
 * @param definition the text of the feed file
 */
public record Feed(
    String name,
    String version,
    String definition,
    @Nullable String owner,
    Mode mode,
    List<Table> tables,
    ManifestPolicy manifest,
    Capacity capacity,
    @Nullable Schedule schedule,
    @Nullable Source source,
    List<Target> targets) {

  /** The table with this name, which is empty for the table of a feed with no {@code tables}. */
  public Optional<Table> findTable(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).findFirst();
  }

  /**
   * The table that a part's rows belong to: the only one, or else the first whose {@code files}
   * matches the part's path or base name, or else the one that the file is named after.
   */
  public Optional<Table> tableFor(String partName) {
    if (tables.size() == 1) {
      return Optional.of(tables.getFirst());
    }
    String baseName = partName.substring(partName.lastIndexOf('/') + 1);
    String stem = baseName.split("\\.", 2)[0];
    return tables.stream()
        .filter(table -> table.listsFile(partName) || table.listsFile(baseName))
        .findFirst()
        .or(() -> tables.stream().filter(table -> table.name().equalsIgnoreCase(stem)).findFirst());
  }

  public Table table(String name) {
    return findTable(name)
        .orElseThrow(
            () -> new IllegalArgumentException("feed " + this.name + " has no table " + name));
  }
}
