package dev.ferry.intake.folder;

import static java.util.stream.Collectors.toSet;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Marker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Works out whether a delivery's markers cover all of its data. */
final class Markers {
  private final Map<String, Stamp> data = new TreeMap<>();
  private final Map<String, Stamp> bySubject = new HashMap<>();
  private final Set<String> markedFolders = new HashSet<>();

  Markers(Path folder, Drop drop) {
    Map<Path, Stamp> files = drop.files();
    if (drop.folderMarker() != null) {
      files.putAll(drop.folderMarker().files());
    }
    files.forEach((path, stamp) -> {
      String name = FileNames.canonical(folder.relativize(path).toString());
      if (FileKind.of(name).holdsRows()) {
        data.put(name, stamp);
      } else if (FileKind.of(name) == FileKind.MARKER) {
        String subject = Marker.subjectOf(FileNames.lastOf(name)).orElseThrow();
        bySubject.put(FileNames.folderOf(name) + subject, stamp);
      }
    });
    // A marker that is named after no file, such as that of a run, speaks for all beside it.
    Set<String> stems =
        data.keySet().stream().flatMap(name -> FileNames.stems(name).stream()).collect(toSet());
    bySubject.keySet().stream()
        .filter(subject -> !stems.contains(subject))
        .forEach(subject -> markedFolders.add(FileNames.folderOf(subject)));
  }

  /** The data files that no marker covers. */
  List<String> unmarked() {
    return data.keySet().stream()
        .filter(name ->
            !isInMarkedFolder(name)
                && FileNames.stems(name).stream().noneMatch(bySubject::containsKey))
        .toList();
  }

  /** Whether more may be coming: data was written after the markers, or a folder has none. */
  boolean leaveDoubt() {
    return Item.lastChangeOf(data.values()).isAfter(Item.lastChangeOf(bySubject.values()))
        || data.keySet().stream().anyMatch(name -> name.contains("/") && !isInMarkedFolder(name));
  }

  private boolean isInMarkedFolder(String name) {
    return markedFolders.stream().anyMatch(name::startsWith);
  }
}
