package dev.ferry.intake.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.intake.manifests.Manifest.Entry;
import dev.ferry.intake.manifests.Manifest.Sum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The resources of a Frictionless {@code datapackage.json}. Their schemas are not used. */
final class DataPackage {
  private DataPackage() {}

  static Manifest parse(JsonObject json) throws ManifestException {
    List<Entry> entries = new ArrayList<>();
    List<Sum> sums = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (JsonObject resource : json.objects("resources")) {
      List<String> paths = paths(resource);
      // Frictionless for Python writes these beside the path or under "stats", by version.
      JsonObject stats = resource.has("stats") ? resource.object("stats") : resource;
      Long rows = (resource.has("rows") ? resource : stats).count("rows");
      Long bytes = (resource.has("bytes") ? resource : stats).count("bytes");
      List<Checksum> checksums = checksums(resource.has("hash") ? resource : stats);
      if (paths.size() == 1) {
        entries.add(new Entry(paths.getFirst(), null, rows, false, bytes, checksums, Map.of()));
      } else {
        paths.forEach(path -> entries.add(Entry.of(path)));
        sums.add(new Sum(paths, rows, false, bytes));
        if (!checksums.isEmpty()) {
          notes.add(resource.path() + "hash spans several files, and was not checked");
        }
      }
    }
    return Manifest.of(entries, sums, notes);
  }

  private static List<String> paths(JsonObject resource) throws ManifestException {
    JsonNode path = resource.node().path("path");
    List<JsonNode> paths = path.isArray() ? path.valueStream().toList() : List.of(path);
    if (paths.isEmpty() || !paths.stream().allMatch(JsonNode::isTextual)) {
      throw resource.expected("path", "a file or a list of files; inline data is not read");
    }
    return paths.stream().map(JsonNode::textValue).toList();
  }

  /** A hash with no prefix is MD5. */
  private static List<Checksum> checksums(JsonObject stats) throws ManifestException {
    List<Checksum> checksums = new ArrayList<>();
    for (String key : List.of("hash", "md5", "sha256")) {
      String hash = stats.text(key);
      if (hash != null && !hash.isEmpty()) {
        int colon = hash.indexOf(':');
        String algorithm = colon >= 0 ? hash.substring(0, colon) : key.replace("hash", "md5");
        checksums.add(Checksum.of(algorithm, hash.substring(colon + 1), stats.path() + key));
      }
    }
    return List.copyOf(checksums);
  }
}
