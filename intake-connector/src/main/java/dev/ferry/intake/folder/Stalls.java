package dev.ferry.intake.folder;

import dev.ferry.feeds.FolderSource.Ready;
import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.json.Json;
import dev.ferry.report.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Remembers which files were moved away when a delivery stalled, so that the rest of it cannot pass
 * for all of it. The memory is a file in the drop folder, which outlasts a restart or a new owner.
 */
final class Stalls {
  private static final String FILE = ".ferry-stalled.json";
  private static final int VERSION = 1;

  /** The place of files that have neither a run ID nor a subfolder. */
  private static final String LOOSE = "loose files";

  record Stored(int version, Map<String, Stall> byPlace) implements OwnFiles.Versioned {}

  /**
   * An upload that stalled.
   *
   * @param gone the data files that were rejected at the deadline
   * @param rest the sizes of the files that came later, up to the signal that ends an upload
   */
  record Stall(List<String> gone, Map<String, Long> rest) {
    /** Once the rest has come, the upload is over, and other files are a new one. */
    List<String> goneFrom(Map<String, Long> files) {
      boolean isRest = rest.isEmpty() || rest.entrySet().containsAll(files.entrySet());
      return isRest ? gone.stream().filter(name -> !files.containsKey(name)).toList() : List.of();
    }
  }

  private final Path file;
  private final Ready ready;

  Stalls(Path folder, Ready ready) {

    this.ready = ready;
    file = folder.resolve(FILE);
  }

  /** The files of a stalled upload that this delivery is the rest of; none if it is not. */
  List<Diagnostic> goneFrom(Drop drop) throws IOException {
    Map<String, Stall> stalls = read();
    List<String> gone = new ArrayList<>();
    byPlace(drop, hasFolderMarker(drop))
        .forEach((place, files) -> {
          Stall stall = stalls.get(place);
          gone.addAll(stall == null ? List.of() : stall.goneFrom(files));
        });
    String message =
        "this was moved to rejected/ when its delivery stalled, and what came now may be only the rest; send all the files again, or use a new folder or run ID";
    return gone.stream().map(name -> Readiness.lack(name, message)).toList();
  }

  void noteStalled(Drop drop) throws IOException {
    Map<String, Stall> stalls = read();
    byPlace(drop, ready == Ready.MARKER)
        .forEach((place, files) -> {
          Set<String> gone = new TreeSet<>(files.keySet());
          Stall earlier = stalls.get(place);
          gone.addAll(earlier == null ? List.of() : earlier.gone());
          stalls.put(place, new Stall(List.copyOf(gone), Map.of()));
        });
    write(stalls);
  }

  void noteRemainder(Drop drop) throws IOException {
    Map<String, Stall> stalls = read();
    byPlace(drop, hasFolderMarker(drop))
        .forEach((place, files) ->
            stalls.computeIfPresent(
                place,
                (_, stall) -> stall.rest().isEmpty() ? new Stall(stall.gone(), files) : stall));
    write(stalls);
  }

  void forget(Drop drop) throws IOException {
    Map<String, Stall> stalls = read();
    if (stalls.keySet().removeAll(byPlace(drop, hasFolderMarker(drop)).keySet())) {
      write(stalls);
    }
  }

  /** Only that marker makes one run of loose files, which are otherwise strangers to each other. */
  private static boolean hasFolderMarker(Drop drop) {
    return drop.items().stream().anyMatch(item -> item.equals(drop.folderMarker()));
  }

  /** The sizes of the finished data files by name, for each run ID or subfolder. */
  private Map<String, Map<String, Long>> byPlace(Drop drop, boolean withLoose) {
    Map<String, Map<String, Long>> places = new TreeMap<>();
    for (Item item : drop.items()) {
      if (drop.run() == null && !item.isFolder() && !withLoose) {
        continue;
      }
      String top = item.isFolder() ? item.finalName() : item.name();
      String place =
          drop.run() != null ? "run " + drop.run() : item.isFolder() ? "folder " + top : LOOSE;
      item.files()
          .forEach((path, stamp) -> {
            String inside = FileNames.canonical(item.path().relativize(path).toString());
            String name = item.isFolder() ? top + "/" + inside : top;
            if (FileKind.of(name).holdsRows()) {
              places.computeIfAbsent(place, _ -> new TreeMap<>()).put(name, stamp.size());
            }
          });
    }
    return places;
  }

  private Map<String, Stall> read() throws IOException {
    String repair = "check that no delivery here is the rest of one in rejected/";
    return new TreeMap<>(
        OwnFiles.read(file, Stored.class, VERSION, repair).map(Stored::byPlace).orElse(Map.of()));
  }

  private void write(Map<String, Stall> stalls) throws IOException {
    if (stalls.isEmpty()) {
      Files.deleteIfExists(file);
    } else {
      OwnFiles.writeWhole(file, Json.write(new Stored(VERSION, stalls)));
    }
  }
}
