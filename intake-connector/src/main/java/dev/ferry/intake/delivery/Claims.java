package dev.ferry.intake.delivery;

import dev.ferry.intake.delivery.ManifestSearch.Found;
import dev.ferry.intake.delivery.ManifestSearch.Reach;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifest;
import dev.ferry.intake.manifests.Manifest.About;
import dev.ferry.intake.manifests.Manifest.Entry;
import dev.ferry.intake.manifests.ManifestException;
import dev.ferry.intake.manifests.Manifests;
import dev.ferry.report.Code;
import dev.ferry.wire.ControlTotal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Matches the names in a delivery's manifests to its files. A name is only ever looked up among the
 * delivered files, never opened as a path.
 */
final class Claims {
  /** Each mention of a zip is a claim on all in it, so repeats would multiply. */
  private static final int MAX_MENTIONS = 100;

  private final Map<String, Integer> mentions = new HashMap<>();
  private final Inventory inventory;
  private final Remarks remarks;
  private final List<Claim> ofFiles = new ArrayList<>();
  private final List<Claim.OfSeveral> ofSeveral = new ArrayList<>();
  private final List<ControlTotal> totals = new ArrayList<>();
  private final Map<DeliveredFile, List<Claim>> byContent = new LinkedHashMap<>();
  private final Map<String, String> listsByFolder = new TreeMap<>();
  private final Set<DeliveredFile> controlFiles;
  private About about = About.NOTHING;

  Claims(Inventory inventory, ManifestSearch search, Remarks remarks) {
    this.inventory = inventory;
    this.remarks = remarks;
    controlFiles = search.controlFiles();
    for (Found found : search.found()) {
      try {
        add(found);
      } catch (ManifestException e) {
        remarks.fault(
            Code.MALFORMED, found.name(), "the manifest cannot be used: " + e.getMessage());
      }
    }
  }

  List<Claim> ofFiles() {
    return ofFiles;
  }

  List<Claim.OfSeveral> ofSeveral() {
    return ofSeveral;
  }

  /** The control totals of the whole run. */
  List<ControlTotal> totals() {
    return totals;
  }

  About about() {
    return about;
  }

  /** The listed files in the manifests' order, with each zip's content in its place. */
  Set<DeliveredFile> listed() {
    return byContent.keySet();
  }

  /** The claims about a file, or about the zip that it is in. */
  List<Claim> covering(DeliveredFile file) {
    return byContent.getOrDefault(file, List.of());
  }

  /** A manifest that is meant to list every data file where this one is. */
  Optional<String> listAbove(DeliveredFile file) {
    return listsByFolder.entrySet().stream()
        .filter(list -> file.name().startsWith(list.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private void add(Found found) throws ManifestException {
    Manifest manifest = found.manifest();
    Optional<DeliveredFile> subject = sidecarSubject(found);
    if (subject.isPresent()) {
      claim(
          found,
          subject.get(),
          manifest.entries().getFirst().table(),
          manifest.entries().getFirst());
    } else {
      for (Entry entry : manifest.entries()) {
        addEntry(found, entry);
      }
      if (!manifest.entries().isEmpty()) {
        listsByFolder.putIfAbsent(found.folder(), found.name());
      }
    }
    for (Manifest.Sum sum : manifest.sums()) {
      List<DeliveredFile> files = new ArrayList<>();
      for (String name : sum.names()) {
        resolve(found, name).ifPresent(files::add);
      }
      if (files.size() == sum.names().size()) {
        ofSeveral.add(new Claim.OfSeveral(found.name(), files, sum));
      }
    }
    manifest
        .totals()
        .forEach((field, total) -> totals.add(new ControlTotal(null, null, field, total)));
    remarks.add(List.of(), manifest.notes());
    if (!manifest.about().equals(About.NOTHING)) {
      if (!about.equals(About.NOTHING) && !about.equals(manifest.about())) {
        throw new ManifestException(
            "another manifest gives another run, asOf, supersedes or reason");
      }
      about = manifest.about();
    }
  }

  /** A sidecar often has the path that its file had where the checksum was made. */
  private Optional<DeliveredFile> sidecarSubject(Found found) {
    List<Entry> entries = found.manifest().entries();
    String subject = Manifests.subjectOf(FileNames.lastOf(found.name())).orElse("");
    if (subject.isEmpty() || entries.size() != 1) {
      return Optional.empty();
    }
    String written = entries.getFirst().name();
    List<DeliveredFile> meant =
        inventory.meantBy(found.folder() + subject).stream()
            .filter(file ->
                written == null
                    || FileNames.lastOf(FileNames.canonical(written))
                        .equals(FileNames.lastOf(file.name())))
            .toList();
    return meant.size() == 1 ? Optional.of(meant.getFirst()) : Optional.empty();
  }

  private void addEntry(Found found, Entry entry) throws ManifestException {
    String name = entry.name();
    String mentioned = name == null ? found.name() : found.folder() + FileNames.inside(name);
    if (mentions.merge(mentioned, 1, Integer::sum) > MAX_MENTIONS) {
      throw new ManifestException("one file is listed more than " + MAX_MENTIONS + " times");
    }
    if (name == null) {
      addNameless(found, entry);
      return;
    }
    Optional<DeliveredFile> file = resolve(found, name);
    String table = entry.table();
    int hash = name.lastIndexOf('#');
    if (file.isEmpty() && hash > 0 && FileKind.isWorkbook(name.substring(0, hash))) {
      file = resolve(found, name.substring(0, hash));
      table = name.substring(hash + 1);
    }
    if (file.isPresent()) {
      claim(found, file.get(), table, entry);
    } else {
      missing(found, mentioned);
    }
  }

  private void addNameless(Found found, Entry entry) throws ManifestException {
    List<DeliveredFile> data =
        inventory.under(found.folder()).stream()
            .filter(file -> file.kind().holdsRows() && !controlFiles.contains(file))
            .toList();
    List<DeliveredFile> outermost = data.stream().filter(DiskFile.class::isInstance).toList();
    boolean insideZip =
        inventory
            .find(found.name())
            .filter(file -> found.reach() == Reach.FOLDER && !(file instanceof DiskFile))
            .isPresent();
    List<DeliveredFile> candidates =
        insideZip ? data.stream().filter(file -> !outermost.contains(file)).toList() : outermost;
    String subject = Manifests.subjectOf(FileNames.lastOf(found.name())).orElse("");
    if (candidates.size() == 1) {
      claim(found, candidates.getFirst(), entry.table(), entry);
    } else if (candidates.isEmpty() || (found.reach() == Reach.FOLDER && subject.contains("."))) {
      missing(found, subject.isEmpty() ? null : found.folder() + subject);
    } else {
      throw new ManifestException(
          "it speaks of one file and does not name it, but the delivery has " + candidates.size());
    }
  }

  private void missing(Found found, @Nullable String name) {
    remarks.fault(
        Code.MISSING_PART, name, found.name() + " calls for a file that is not in the delivery");
  }

  private Optional<DeliveredFile> resolve(Found found, String written) throws ManifestException {
    String name = FileNames.inside(written);
    Optional<DeliveredFile> exact = inventory.find(found.folder() + name);
    if (exact.isPresent() || found.reach() != Reach.DELIVERY) {
      return exact;
    }
    // A manifest that lies elsewhere may count its paths from a folder above the files.
    return inventory.all().stream()
        .filter(
            file -> file instanceof DiskFile disk && disk.onDisk().toString().endsWith("/" + name))
        .findFirst();
  }

  private void claim(Found found, DeliveredFile file, @Nullable String table, Entry entry) {
    Claim claim = new Claim(found.name(), file, table, entry);
    ofFiles.add(claim);
    for (DeliveredFile content : inventory.contentOf(file)) {
      byContent.computeIfAbsent(content, _ -> new ArrayList<>()).add(claim);
    }
  }
}
