package dev.ferry.intake.delivery;

import dev.ferry.intake.manifests.BagIt;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifest;
import dev.ferry.intake.manifests.ManifestException;
import dev.ferry.intake.manifests.Manifests;
import dev.ferry.intake.manifests.Marker;
import dev.ferry.report.Code;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds and reads the manifests of a delivery. */
final class ManifestSearch {
  private static final long MAX_BYTES_IN_ALL = 2L * Manifests.MAX_BYTES;

  /**
   * A manifest, and what it may speak of.
   *
   * @param folder where its names start from
   */
  record Found(String name, String folder, Reach reach, Manifest manifest) {}

  enum Reach {
    /** Lists every data file in its folder, unless it is the sidecar of one. */
    FOLDER,
    /** Comes from elsewhere, and lists every data file of the delivery. */
    DELIVERY
  }

  private final Inventory inventory;
  private final Remarks remarks;
  private final List<Found> found = new ArrayList<>();
  private final Set<DeliveredFile> controlFiles = new LinkedHashSet<>();
  private long bytesRead;

  ManifestSearch(Inventory inventory, @Nullable DiskFile given, Remarks remarks) {
    this.inventory = inventory;
    this.remarks = remarks;
    inventory.all().stream()
        .filter(file -> BagIt.marksBag(FileNames.lastOf(file.name())))
        .map(file -> FileNames.folderOf(file.name()))
        .distinct()
        .filter(root ->
            inventory.find(root + BagIt.DECLARATION).isPresent()
                || !inventory.under(root + BagIt.PAYLOAD).isEmpty())
        .forEach(this::readBag);
    if (given != null) {
      inventory.all().stream()
          .filter(file -> file instanceof DiskFile disk && disk.onDisk().equals(given.onDisk()))
          .findFirst()
          .ifPresentOrElse(file -> read(file, Reach.FOLDER), () -> read(given, Reach.DELIVERY));
    }
    for (DeliveredFile file : inventory.all()) {
      if (file.kind() == FileKind.MANIFEST) {
        read(file, Reach.FOLDER);
      } else if (file.kind() == FileKind.MARKER) {
        checkMarker(file);
      }
    }
  }

  List<Found> found() {
    return found;
  }

  /** The manifests, and the tag files of bags. */
  Set<DeliveredFile> controlFiles() {
    return controlFiles;
  }

  private void read(DeliveredFile file, Reach reach) {
    if (!controlFiles.add(file)) {
      return;
    }
    String folder = FileNames.folderOf(file.name());
    try {
      Manifest manifest =
          Manifests.parse(
              text(file), name -> inventory.find(folder + FileNames.canonical(name)).isPresent());
      found.add(new Found(file.name(), folder, reach, manifest));
    } catch (ManifestException e) {
      remarks.fault(Code.MALFORMED, file.name(), "the manifest cannot be read: " + e.getMessage());
    }
  }

  private void readBag(String root) {
    SortedSet<String> names = new TreeSet<>();
    for (DeliveredFile file : inventory.under(root)) {
      String name = file.name().substring(root.length());
      names.add(name);
      if (!name.startsWith(BagIt.PAYLOAD)) {
        controlFiles.add(file);
      }
    }
    try {
      BagIt bag = BagIt.read(names, name -> text(inventory.find(root + name).orElseThrow()));
      found.add(new Found("the bag", root, Reach.FOLDER, bag.manifest()));
      bag.unlisted().stream()
          .filter(name -> FileKind.of(name) != FileKind.LITTER)
          .forEach(name ->
              remarks.fault(
                  Code.UNLISTED_PART,
                  root + name,
                  "the file is in the bag, but a manifest of the bag does not list it"));
    } catch (ManifestException e) {
      remarks.fault(
          Code.MALFORMED, root + BagIt.DECLARATION, "the bag is not valid: " + e.getMessage());
    }
  }

  /** A marker such as {@code a.csv.done} says that {@code a.csv} was sent. */
  private void checkMarker(DeliveredFile marker) {
    String subject = Marker.subjectOf(FileNames.lastOf(marker.name())).orElseThrow();
    String name = FileNames.folderOf(marker.name()) + subject;
    if (subject.matches("(?is).+\\.(csv|tsv|txt|jsonl?|xlsx|gz|zip)")
        && inventory.meantBy(name).isEmpty()) {
      remarks.fault(
          Code.MISSING_PART,
          name,
          marker.name() + " marks this file as sent, but it is not in the delivery");
    }
  }

  private String text(DeliveredFile file) throws ManifestException {
    bytesRead += Math.min(file.size(), Manifests.MAX_BYTES);
    if (bytesRead > MAX_BYTES_IN_ALL) {
      throw new ManifestException(
          "together the manifests are larger than the limit of "
              + (MAX_BYTES_IN_ALL >> 20)
              + " MiB");
    }
    try (InputStream in = file.open()) {
      return Manifests.text(in);
    } catch (IOException e) {
      throw new ManifestException(FileErrors.causeOf(e));
    }
  }
}
