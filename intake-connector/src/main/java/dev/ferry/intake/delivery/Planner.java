package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.report.Code;
import dev.ferry.wire.Limits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which files are read, in which order and for which tables. */
final class Planner {
  private final Feed feed;
  private final Claims claims;
  private final Remarks remarks;
  private final List<PlannedPart> parts = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();

  private Planner(Feed feed, Claims claims, Remarks remarks) {
    this.feed = feed;
    this.claims = claims;
    this.remarks = remarks;
  }

  static List<PlannedPart> plan(
      Feed feed,
      Inventory inventory,
      Set<DeliveredFile> controlFiles,
      Claims claims,
      Remarks remarks) {
    Set<DeliveredFile> ordered = new LinkedHashSet<>(claims.listed());
    ordered.addAll(inventory.all());
    ordered.removeAll(controlFiles);
    Planner planner = new Planner(feed, claims, remarks);
    ordered.forEach(planner::consider);
    remarks.note("not read, as they are not data files: ", planner.skipped);
    if (remarks.faults().isEmpty()) {
      planner.requireEveryTable();
    }
    planner.requireVouching();
    return List.copyOf(planner.parts);
  }

  private void consider(DeliveredFile file) {
    List<Claim> own =
        claims.covering(file).stream().filter(claim -> claim.file().equals(file)).toList();
    boolean countsRows =
        own.stream().anyMatch(claim -> claim.entry().rows() != null || claim.table() != null);
    if (file.kind() == FileKind.DATA
        || (countsRows && file.kind() != FileKind.ARCHIVE)
        || (file.kind() == FileKind.UNFINISHED && !own.isEmpty())) {
      addData(file);
    } else if (file.kind() == FileKind.UNFINISHED) {
      remarks.fault(Code.MISSING_PART, file.name(), "by its name, the file is still being written");
    } else if (file.kind() != FileKind.ARCHIVE
        && file.kind() != FileKind.LITTER
        && file.size() > 0) {
      skipped.add(file.name());
    }
  }

  private void addData(DeliveredFile file) {
    if (claims.covering(file).isEmpty() && !remarks.has(Code.UNLISTED_PART, file.name())) {
      claims
          .listAbove(file)
          .ifPresent(list ->
              remarks.fault(
                  Code.UNLISTED_PART,
                  file.name(),
                  "the file is in the delivery, but " + list + " does not list it"));
    }
    List<Table> tables = tablesOf(file);
    for (Table table : tables) {
      String name = tables.size() == 1 ? file.name() : file.name() + "#" + table.name();
      if (name.length() > Limits.NAME_LENGTH) {
        remarks.fault(
            Code.CAPACITY,
            name,
            "the name is longer than the limit of " + Limits.NAME_LENGTH + " characters");
      }
      parts.add(new PlannedPart(name, file, table));
    }
  }

  private List<Table> tablesOf(DeliveredFile file) {
    List<Table> byName = tablesByName(file.name());
    Set<Table> declared = new LinkedHashSet<>();
    for (Claim claim : claims.covering(file)) {
      String name = claim.table();
      if (name != null && !feed.tables().getFirst().name().isEmpty()) {
        feed.findTable(name)
            .ifPresentOrElse(
                declared::add,
                () ->
                    remarks.fault(
                        Code.UNLISTED_PART,
                        file.name(),
                        claim.manifest()
                            + " puts the file in a table that the feed does not have: "
                            + name));
      }
    }
    if (byName.isEmpty() && declared.isEmpty()) {
      String known = feed.tables().stream().map(Planner::filesOf).collect(joining("; "));
      remarks.fault(Code.UNLISTED_PART, file.name(), "the file belongs to no table: " + known);
    }
    return byName.containsAll(declared) ? byName : List.copyOf(declared);
  }

  /** One workbook serves each table that lists it and has a sheet of its own. */
  private List<Table> tablesByName(String name) {
    Optional<Table> first = feed.tableFor(name);
    return feed.tables().stream()
        .filter(table ->
            first.equals(Optional.of(table))
                || (FileKind.isWorkbook(name)
                    && table.read().sheet() != null
                    && (table.files() == null
                        ? first.isEmpty()
                        : table.listsFile(name) || table.listsFile(FileNames.lastOf(name)))))
        .toList();
  }

  private void requireEveryTable() {
    for (Table table : feed.tables()) {
      if (parts.stream().noneMatch(part -> part.table().name().equals(table.name()))) {
        remarks.fault(
            Code.MISSING_PART,
            null,
            table.name().isEmpty()
                ? "the delivery has no data file"
                : "a run needs every table, but no file came for one: " + filesOf(table));
      }
    }
  }

  private void requireVouching() {
    if (feed.manifest().trailer() != null
        || !claims.totals().isEmpty()
        || remarks.has(Code.MALFORMED)
        || remarks.has(Code.UNLISTED_PART)) {
      return;
    }
    List<String> bare =
        parts.stream()
            .map(PlannedPart::file)
            .distinct()
            .filter(file -> claims.covering(file).isEmpty() && claims.listAbove(file).isEmpty())
            .map(DeliveredFile::name)
            .toList();
    if (feed.manifest().required()) {
      bare.forEach(name ->
          remarks.fault(
              Code.MISSING_PART,
              name,
              "the feed sets manifest.required, but no manifest or checksum came with this file"));
    } else {
      remarks.note(
          "the supplier vouched for nothing: no manifest, checksum or trailer came with ", bare);
    }
  }

  private static String filesOf(Table table) {
    return "table "
        + table.name()
        + " takes "
        + requireNonNullElse(table.files(), table.name() + ".*");
  }
}
