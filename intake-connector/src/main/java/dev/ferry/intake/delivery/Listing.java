package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNull;

import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifests;
import dev.ferry.report.Code;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the files on disk that make up a delivery, and gives each a name of its own. */
final class Listing {
  /** Each part may bring a few manifests and markers. */
  static final int MAX_FILES = 4 * Limits.PARTS;

  private final SortedMap<String, DiskFile> files = new TreeMap<>();
  private final Set<Path> seen = new HashSet<>();
  private final Remarks remarks;

  Listing(Remarks remarks) {
    this.remarks = remarks;
  }

  List<DiskFile> files() {
    return List.copyOf(files.values());
  }

  /** Adds the files and folders that a user named, and the sidecars beside those files. */
  void addNamed(List<Path> given) {
    List<Path> paths = given.stream().map(Listing::locate).distinct().sorted().toList();
    if (paths.size() == 1 && Files.isDirectory(paths.getFirst())) {
      addFolder(paths.getFirst(), "");
      return;
    }
    boolean clash = paths.stream().map(Path::getFileName).distinct().count() < paths.size();
    Path ancestor = commonFolder(paths);
    for (Path path : paths) {
      String name = nameOf(clash ? ancestor.relativize(path) : path.getFileName());
      if (Files.isDirectory(path)) {
        addFolder(path, name + "/");
        continue;
      }
      if (paths.size() == 1) {
        addSole(path, name);
      } else {
        add(path, name, FileKind.of(name));
      }
      for (String sidecar : Manifests.sidecarsOf(path.getFileName().toString())) {
        Path beside = path.resolveSibling(sidecar);
        if (Files.isRegularFile(beside)) {
          add(beside, FileNames.folderOf(name) + FileNames.canonical(sidecar), FileKind.MANIFEST);
        }
      }
    }
  }

  /** A file that is sent alone is data, whatever it is called. */
  void addSole(Path path, String name) {
    FileKind kind = FileKind.of(name);
    if (kind == FileKind.MANIFEST) {
      remarks.note(name + " was read as data; if it is a manifest, give the folder that it is in");
    }
    add(path, name, kind.holdsRows() ? kind : FileKind.DATA);
  }

  /** Adds a file that the supplier put in a folder, and so may be a link to anywhere. */
  void addWithin(Path folder, Path path, String prefix) {
    String name = prefix + nameOf(folder.relativize(path));
    FileKind kind = FileKind.of(name);
    try {
      Path real = path.toRealPath();
      if (real.startsWith(folder.toRealPath()) && Files.isRegularFile(real)) {
        add(real, name, kind);
      } else if (!kind.isIncidental()) {
        remarks.fault(
            Code.MALFORMED,
            name,
            "expected a regular file, found a device, a pipe, or a link to a folder or to"
                + " something outside the delivery");
      }
    } catch (IOException e) {
      if (!kind.isIncidental()) {
        remarks.unreadable(name, e);
      }
    }
  }

  private void addFolder(Path folder, String prefix) {
    try {
      Path root = folder.toRealPath();
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              addWithin(root, file, prefix);
              return files.size() > MAX_FILES
                  ? FileVisitResult.TERMINATE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
              remarks.unreadable(prefix + nameOf(root.relativize(file)), failure);
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      remarks.unreadable(nameOf(folder.getFileName()), e);
    }
  }

  private void add(Path path, String name, FileKind kind) {
    try {
      DiskFile file = DiskFile.of(name, kind, path);
      if (kind.isIncidental()) {
        files.putIfAbsent(name, file);
      } else if (seen.add(file.onDisk()) && files.putIfAbsent(name, file) != null) {
        remarks.fault(Code.MALFORMED, name, "two files of the delivery have this name");
      }
    } catch (IOException e) {
      remarks.unreadable(name, e);
    }
  }

  /** The absolute path of a file or folder that the user named, still under its own name. */
  static Path locate(Path path) {
    if (!Files.exists(path)) {
      throw new DeliveryException(path + " does not exist");
    }
    if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
      throw new DeliveryException(path + " is not a regular file or a folder; save it to a file");
    }
    try {
      Path absolute = path.toAbsolutePath();
      return Files.isDirectory(path)
          ? path.toRealPath()
          : requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
    } catch (IOException e) {
      throw new DeliveryException(path + " cannot be opened: " + FileErrors.causeOf(e));
    }
  }

  private static Path commonFolder(List<Path> paths) {
    Path folder = paths.getFirst();
    for (Path path : paths) {
      while (folder.getParent() != null && (!path.startsWith(folder) || path.equals(folder))) {
        folder = folder.getParent();
      }
    }
    return folder;
  }

  private static String nameOf(@Nullable Path relative) {
    return FileNames.canonical(Objects.toString(relative, ""));
  }
}
