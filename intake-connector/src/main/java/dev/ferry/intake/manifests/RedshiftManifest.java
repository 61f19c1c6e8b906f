package dev.ferry.intake.manifests;

import dev.ferry.intake.manifests.Manifest.Entry;
import dev.ferry.intake.manifests.Manifest.Sum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The manifest of a Redshift {@code UNLOAD} or {@code COPY}. Its URLs are names, never fetched. */
final class RedshiftManifest {
  private RedshiftManifest() {}

  static Manifest parse(JsonObject json, Predicate<String> delivered) throws ManifestException {
    List<Entry> entries = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (JsonObject entry : json.objects("entries")) {
      String name = localName(entry, delivered);
      // Redshift takes an absent "mandatory" as false, but UNLOAD never writes the key.
      if (!entry.node().path("mandatory").asBoolean(true) && !delivered.test(name)) {
        notes.add(name + " is not mandatory, and was not delivered");
        continue;
      }
      JsonObject meta = entry.object("meta");
      names.add(name);
      entries.add(
          new Entry(
              name,
              null,
              meta.count("record_count"),
              true,
              meta.count("content_length"),
              List.of(),
              Map.of()));
    }
    JsonObject meta = json.object("meta");
    Sum sum = new Sum(names, meta.count("record_count"), true, meta.count("content_length"));
    return Manifest.of(entries, List.of(sum), notes);
  }

  /** The longest end of the URL that names a delivered file, or else its last segment. */
  private static String localName(JsonObject entry, Predicate<String> delivered)
      throws ManifestException {
    String name = entry.requiredText("url");
    if (name.length() > FileNames.LONGEST_PATH || List.of(name.split("/", -1)).contains("..")) {
      throw entry.expected("url", "the URL of a file in the delivery");
    }
    while (name.contains("/") && !delivered.test(name)) {
      name = name.substring(name.indexOf('/') + 1);
    }
    return name;
  }
}
