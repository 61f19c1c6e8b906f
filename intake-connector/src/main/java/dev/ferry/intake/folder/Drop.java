package dev.ferry.intake.folder;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Stamp;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The items that make up one delivery, whole or not.
 *
 * @param run the run ID that {@code runPattern} finds in their names
 * @param folderMarker a marker for the whole drop folder, which may be filed with a later delivery
 */
record Drop(List<Item> items, @Nullable String run, @Nullable Item folderMarker) {
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  /** By run ID, with numbers by their value; with no run IDs, by arrival. */
  static final Comparator<Drop> ORDER =
      Comparator.<Drop, String>comparing(drop -> sortKey(requireNonNullElse(drop.run, "")))
          .thenComparing(drop -> drop.arrived())
          .thenComparing(drop -> drop.items.getFirst().name());

  static String sortKey(String run) {
    return NUMBER
        .matcher(run)
        .replaceAll(
            number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
  }

  Map<Path, Stamp> files() {
    Map<Path, Stamp> files = new TreeMap<>();
    items.forEach(item -> files.putAll(item.files()));
    return files;
  }

  Instant stillSince() {
    return Collections.max(items.stream().map(Item::stillSince).toList());
  }

  boolean hasData() {
    return items.stream().anyMatch(Item::isData);
  }

  /** The one folder that holds all of it but a marker, if there is one. */
  Optional<Path> ownFolder() {
    List<Item> content = items.stream().filter(item -> item.kind() != FileKind.MARKER).toList();
    return content.size() == 1 && content.getFirst().isFolder()
        ? Optional.of(content.getFirst().path())
        : Optional.empty();
  }

  private Instant arrived() {
    return Collections.min(items.stream().map(Item::arrived).toList());
  }
}
