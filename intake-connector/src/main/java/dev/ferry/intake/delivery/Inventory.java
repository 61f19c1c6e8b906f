package dev.ferry.intake.delivery;

import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.readers.Unpacking;
import dev.ferry.report.Code;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every file of a delivery by name, including those in its zips. */
final class Inventory implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inventory.class);

  private final NavigableMap<String, DeliveredFile> files = new TreeMap<>();
  private final Map<DeliveredFile, List<DeliveredFile>> members = new HashMap<>();
  private final List<Archive> archives = new ArrayList<>();

  Inventory(List<DiskFile> onDisk, Remarks remarks) {
    onDisk.forEach(file -> files.put(file.name(), file));
    boolean alone = onDisk.stream().filter(file -> file.kind().holdsRows()).count() == 1;
    long count = files.size();
    for (DiskFile file : onDisk) {
      if (file.kind() == FileKind.ARCHIVE && count <= Listing.MAX_FILES) {
        try {
          Archive archive = new Archive(file);
          archives.add(archive);
          count += archive.entryCount();
          if (count <= Listing.MAX_FILES) {
            unpack(file, archive, alone, remarks);
          }
        } catch (IOException e) {
          remarks.unreadable(file.name(), e);
        }
      }
    }
    if (count > Listing.MAX_FILES) {
      files.clear();
      remarks.fault(
          Code.CAPACITY,
          null,
          "the delivery has more than %s files; a run may have at most %s parts"
              .formatted(Listing.MAX_FILES, Limits.PARTS));
    }
  }

  /** A zip that comes alone gives the same names as the folder that was zipped. */
  private void unpack(DiskFile zip, Archive archive, boolean alone, Remarks remarks)
      throws IOException {
    List<DeliveredFile> inside = archive.members(FileNames.folderOf(zip.name()));
    if (!alone || inside.stream().anyMatch(member -> files.containsKey(member.name()))) {
      inside = archive.members(zip.name() + "/");
    }
    // Summed as a double, which cannot overflow.
    long unpacked = (long) inside.stream().mapToDouble(DeliveredFile::size).sum();
    if (Unpacking.isBomb(unpacked, zip.size())) {
      remarks.fault(
          Code.CAPACITY,
          zip.name(),
          "the zip unpacks to more than the limit of %s times its size; if that is right, send it unpacked"
              .formatted(Unpacking.MAX_RATIO));
    }
    inside.forEach(member -> files.put(member.name(), member));
    members.put(zip, inside);
  }

  /** In order of name. */
  Collection<DeliveredFile> all() {
    return files.values();
  }

  Optional<DeliveredFile> find(String name) {
    return Optional.ofNullable(files.get(name));
  }

  /** The files in a folder, at any depth; its name is empty or ends with a slash. */
  Collection<DeliveredFile> under(String folder) {
    return files.subMap(folder, folder + Character.MAX_VALUE).values();
  }

  /** The file itself, or what is in it if it is a zip. */
  List<DeliveredFile> contentOf(DeliveredFile file) {
    return members.getOrDefault(file, List.of(file));
  }

  /** The data files that a sidecar or marker with this subject may mean. */
  List<DeliveredFile> meantBy(String subject) {
    return find(subject)
        .map(List::of)
        .orElseGet(() ->
            under(subject + ".").stream()
                .filter(file -> file.kind().holdsRows())
                .filter(file -> FileNames.stems(file.name()).contains(subject))
                .toList());
  }

  @Override
  public void close() {
    for (Archive archive : archives) {
      try {
        archive.close();
      } catch (IOException e) {
        LOG.warn("Could not release a zip", e);
      }
    }
  }
}
