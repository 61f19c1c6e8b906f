package dev.ferry.intake.folder;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Stamp;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists a drop folder, and remembers when each item came and last changed. */
final class Sightings {
  private final Path folder;
  private Map<Path, Item> known = Map.of();

  Sightings(Path folder) {
    this.folder = folder;
  }

  /** What is in the folder now, by name. */
  List<Item> look(Instant now) throws IOException {
    Map<Path, Item> items = new TreeMap<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path path : entries.filter(Sightings::isDelivered).toList()) {
        Map<Path, Stamp> files = stampsOf(path);
        Item before = known.get(path);
        boolean isFolder = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
        if (files.isEmpty()) {
          continue;
        }
        if (before == null) {
          items.put(
              path, new Item(path, isFolder, files, now, Item.lastChangeOf(files.values()), now));
        } else {
          Instant stillSince = files.equals(before.files()) ? before.stillSince() : now;
          items.put(
              path,
              new Item(path, isFolder, files, before.firstSeen(), before.arrived(), stillSince));
        }
      }
    }
    known = items;
    return List.copyOf(items.values());
  }

  /** What lies under these names from now on is a new delivery. */
  void forget(Drop drop) {
    drop.items().forEach(item -> known.remove(item.path()));
  }

  /** Starts the deadline of files that changed after they were read, and notes that they did. */
  void restart(Drop drop, Instant now) {
    for (Item item : drop.items()) {
      known.put(
          item.path(),
          new Item(item.path(), item.isFolder(), Map.of(), now.minusNanos(1), item.arrived(), now));
    }
  }

  static boolean isUnchanged(Drop drop) throws IOException {
    for (Item item : drop.items()) {
      if (!stampsOf(item.path()).equals(item.files())) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDelivered(Path path) {
    String name = Item.nameOf(path);
    return !name.equals(Filing.ACCEPTED)
        && !name.equals(Filing.REJECTED)
        && !FileKind.of(name).isIncidental();
  }

  private static Map<Path, Stamp> stampsOf(Path top) throws IOException {
    Map<Path, Stamp> stamps = new TreeMap<>();
    Files.walkFileTree(
        top,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            return add(file);
          }

          // What is gone has no stamp; a folder that cannot be read is its delivery's fault.
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return add(file);
          }

          private FileVisitResult add(Path file) {
            Stamp.of(file).ifPresent(stamp -> stamps.put(file, stamp));
            return FileVisitResult.CONTINUE;
          }
        });
    return stamps;
  }
}
