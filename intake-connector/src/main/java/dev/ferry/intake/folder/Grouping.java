package dev.ferry.intake.folder;

import static java.util.Objects.requireNonNull;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.intake.manifests.Manifests;
import dev.ferry.intake.manifests.Marker;
import dev.ferry.wire.Attempt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the items of a drop folder into deliveries, by their names and by what manifests list. */
final class Grouping {
  private final List<Item> items;
  private final @Nullable Pattern runPattern;
  private final Map<String, List<Item>> byStem = new HashMap<>();
  private final Map<String, Item> byName = new HashMap<>();
  private final Map<Path, List<Item>> groups = new HashMap<>();
  private final Set<Path> listed = new HashSet<>();
  private final Set<Path> withSidecar = new HashSet<>();

  private Grouping(List<Item> items, @Nullable Pattern runPattern) {
    this.items = items;
    this.runPattern = runPattern;
    items.forEach(item -> byName.put(item.name(), item));
    for (Item item : items) {
      groups.put(item.path(), new ArrayList<>(List.of(item)));
      if (!isAbandoned(item)) {
        byName.put(item.finalName(), item);
        FileNames.stems(item.finalName())
            .forEach(stem -> byStem.computeIfAbsent(stem, _ -> new ArrayList<>()).add(item));
      }
    }
  }

  /** The deliveries, in the order in which they are to be sent. */
  static List<Drop> of(List<Item> items, @Nullable Pattern runPattern, boolean severalTables) {
    Grouping grouping = new Grouping(items, runPattern);
    grouping.joinByRun();
    grouping.joinByManifest();
    Item folderMarker = grouping.joinByMarker();
    if (severalTables && runPattern == null) {
      grouping.joinTables();
    }
    return grouping.drops(folderMarker);
  }

  private void joinByRun() {
    Map<String, Item> first = new HashMap<>();
    items.forEach(
        item -> runOf(item).ifPresent(run -> join(first.computeIfAbsent(run, _ -> item), item)));
  }

  private void joinByManifest() {
    List<Item> openEnded = new ArrayList<>();
    for (Item manifest : ofKind(FileKind.MANIFEST)) {
      Mentions mentioned = Mentions.of(manifest);
      List<Item> named =
          mentioned.names().stream().map(byName::get).filter(Objects::nonNull).toList();
      String subject = Manifests.subjectOf(manifest.name()).orElseThrow();
      List<Item> subjects = meantBy(subject).stream().filter(Item::isData).toList();
      boolean sidecar =
          mentioned.names().size() <= 1 && (!subjects.isEmpty() || subject.contains("."));
      List<Item> members = mentioned.names().isEmpty() ? subjects : named;
      members.forEach(member -> join(manifest, member));
      members.forEach(member -> (sidecar ? withSidecar : listed).add(member.path()));
      if (!sidecar && mentioned.openEnded()) {
        openEnded.add(manifest);
      }
    }
    for (Item manifest : openEnded) {
      // A list that is still being written lacks files that were there before it.
      boolean namesSome = !Mentions.of(manifest).names().isEmpty();
      Optional<String> run = runOfGroup(groupOf(manifest));
      loose()
          .filter(item -> !withSidecar.contains(item.path()))
          .filter(item -> !namesSome || !item.lastChanged().isAfter(manifest.lastChanged()))
          .filter(item -> run.isEmpty() || run.equals(runOf(item)))
          .forEach(item -> join(manifest, item));
    }
  }

  /** Gives the marker of the whole folder, if there is one. */
  private @Nullable Item joinByMarker() {
    Item folderMarker = null;
    for (Item marker : ofKind(FileKind.MARKER)) {
      String subject = Marker.subjectOf(marker.name()).orElseThrow();
      meantBy(subject).forEach(item -> join(marker, item));
      if (subject.isEmpty()) {
        folderMarker = marker;
        List<Item> data = items.stream().filter(Item::isData).toList();
        if (runPattern == null) {
          data.forEach(item -> join(marker, item));
        } else {
          // It stays until the last of the runs that it marks has been sent.
          data.stream()
              .max(Comparator.comparing(item -> Drop.sortKey(runOf(item).orElse(""))))
              .ifPresent(last -> join(marker, last));
        }
      }
    }
    return folderMarker;
  }

  /** A zip, a workbook or a folder can hold every table; other files need each other. */
  private void joinTables() {
    List<Item> single =
        loose()
            .filter(item ->
                !item.isFolder()
                    && FileKind.of(item.finalName()) == FileKind.DATA
                    && !FileKind.isWorkbook(item.finalName()))
            .toList();
    single.forEach(item -> join(single.getFirst(), item));
  }

  private List<Drop> drops(@Nullable Item folderMarker) {
    return items.stream()
        .filter(item -> groupOf(item).getFirst().path().equals(item.path()))
        .map(this::groupOf)
        .filter(group -> !group.stream().allMatch(item -> item.kind() == FileKind.DOCUMENT))
        .map(group -> group.stream().sorted(Comparator.comparing(Item::name)).toList())
        .map(group -> new Drop(group, runOfGroup(group).orElse(null), folderMarker))
        .sorted(Drop.ORDER)
        .toList();
  }

  private Optional<String> runOfGroup(List<Item> group) {
    return group.stream().flatMap(item -> runOf(item).stream()).min(Comparator.naturalOrder());
  }

  private Optional<String> runOf(Item item) {
    if (runPattern == null || isAbandoned(item)) {
      return Optional.empty();
    }
    Matcher name = runPattern.matcher(item.finalName());
    return Optional.ofNullable(name.find() ? name.group(1) : null)
        .filter(run -> Attempt.problemWithId(run).isEmpty());
  }

  /** What is left of an upload that failed, beside the one that worked. */
  private boolean isAbandoned(Item item) {
    Item finished = byName.get(item.finalName());
    return finished != null && !finished.path().equals(item.path());
  }

  private List<Item> meantBy(String subject) {
    Item exact = byName.get(subject);
    return exact != null ? List.of(exact) : byStem.getOrDefault(subject, List.of());
  }

  private Stream<Item> loose() {
    return items.stream()
        .filter(item -> item.isData() && !isAbandoned(item) && !listed.contains(item.path()));
  }

  private List<Item> ofKind(FileKind kind) {
    return items.stream().filter(item -> item.kind() == kind).toList();
  }

  private List<Item> groupOf(Item item) {
    return requireNonNull(groups.get(item.path()));
  }

  private void join(Item one, Item other) {
    List<Item> kept = groupOf(one);
    List<Item> absorbed = groupOf(other);
    if (!kept.getFirst().path().equals(absorbed.getFirst().path())) {
      kept.addAll(absorbed);
      absorbed.forEach(item -> groups.put(item.path(), kept));
    }
  }
}
