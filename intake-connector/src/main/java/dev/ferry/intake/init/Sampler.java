package dev.ferry.intake.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.Transform;
import dev.ferry.intake.init.FeedDraft.FieldDraft;
import dev.ferry.intake.init.FeedDraft.TableDraft;
import dev.ferry.intake.init.SampleProfile.Place;
import dev.ferry.intake.readers.Layout;
import dev.ferry.intake.readers.PartReader;
import dev.ferry.intake.readers.PartResult;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Drafts a feed by reading all of a sample, as a run would. */
final class Sampler {
  private final SampleFile sample;
  private final Dialogue dialogue;
  private final List<String> comments = new ArrayList<>();

  Sampler(Path file, Dialogue dialogue) {
    sample = new SampleFile(file);
    this.dialogue = dialogue;
  }

  FeedDraft draft(ReadOptions given) throws IOException {
    Layout layout = chooseSheet(Layout.guess(sample, given));
    if (!layout.read().header()) {
      warn("The sample seems to have no header, so the fields have made-up names.");
    }
    Map<Place, ColumnProfile> columns = profile(layout);
    TypeChoice types = new TypeChoice(columns.values(), dialogue);
    FieldNames names = new FieldNames();
    List<FieldDraft> fields = new ArrayList<>();
    columns.forEach((place, column) -> fields.add(types.draft(named(place, names), column)));
    TableDraft table =
        new TableDraft(comments, settingsOf(layout.read()), fields, FeedDraft.settings());
    return new FeedDraft(FeedDraft.nameOf(sample.file()), List.of(table));
  }

  private Layout chooseSheet(Layout first) throws IOException {
    List<String> sheets = first.sheets();
    if (sheets.size() < 2) {
      return first;
    }
    OptionalInt answer = dialogue.ask("Which sheet holds the feed?", sheets);
    if (answer.isEmpty()) {
      warn("This is for the first of the sheets " + sheets + "; --sheet picks another.");
      return first;
    }
    String sheet = sheets.get(answer.getAsInt());
    return Layout.guess(
        sample, new ReadOptions(null, null, UTF_8, sheet, null, null, true, null, false));
  }

  private Map<Place, ColumnProfile> profile(Layout layout) throws IOException {
    List<Field> fields =
        layout.labels().stream().map(label -> Field.of(label, FieldType.STRING)).toList();
    Table table =
        new Table(
            "", null, fields, List.of(), List.of(), List.of(), Transform.NONE, null, layout.read());
    SampleProfile profile = new SampleProfile(layout.labels());
    Envelope envelope =
        new Envelope(new Attempt("sample", "sample", "1"), null, Origin.FILE, Instant.EPOCH);
    RawChunker rows = new RawChunker(envelope, "", sample.name(), profile);
    PartResult result = PartReader.read(table, null, sample, rows);
    for (Diagnostic fault : result.faults()) {
      String place = fault.row() == null ? "" : "row " + fault.row() + ": ";
      if (!result.complete()) {
        throw new IOException(place + fault.message());
      }
      warn("The sample would be rejected: " + place + fault.message());
    }
    if (profile.faultyRow() > 0) {
      warn("The sample has broken rows, from row " + profile.faultyRow() + "; see ferry check.");
    }
    for (Place place : profile.unfit()) {
      warn(place.path() + " is left out, as it is not always one value; a path can pick one.");
    }
    Map<Place, ColumnProfile> columns = profile.columns();
    if (columns.isEmpty()) {
      throw new IOException("found no records with keys");
    } else if (result.rows() == 0) {
      warn("The sample has no rows; a file without rows needs capacity: {minRows: 0}.");
    }
    return columns;
  }

  private void warn(String warning) {
    comments.add(warning);
    dialogue.warn(warning);
  }

  private static ObjectNode named(Place place, FieldNames names) {
    if (place.inner().isEmpty()) {
      return names.fieldFor(place.label(), FieldType.STRING);
    }
    String name = names.claim(place.label() + place.inner().replace('/', '_'));
    return FeedDraft.settings().put("name", name).put("type", "string").put("path", place.path());
  }

  private static ObjectNode settingsOf(ReadOptions options) {
    ObjectNode read = FeedDraft.settings();
    if (!options.encoding().equals(UTF_8)) {
      read.put("encoding", options.encoding().name());
    }
    if (options.delimiter() != null) {
      read.put("delimiter", options.delimiter().toString());
    }
    if (options.sheet() != null) {
      read.put("sheet", options.sheet());
    }
    if (options.records() != null) {
      read.put("records", options.records());
    }
    if (!options.header()) {
      read.put("header", false);
    }
    return read.isEmpty() ? read : FeedDraft.settings().set("read", read);
  }
}
