package dev.ferry.intake.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.intake.manifests.Manifest.About;
import dev.ferry.intake.manifests.Manifest.Entry;
import dev.ferry.report.Diagnostic;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ferry's own JSON manifest, which files and events share. An unknown key is refused, since a
 * misspelt count would otherwise go unchecked; keys that start with {@code x-} are the supplier's.
 */
public final class FerryManifest {
  private static final Pattern TOTAL =
      Pattern.compile("[+-]?[0-9]{1,100}(\\.[0-9]{1,100})?([eE][+-]?[0-9]{1,2})?");
  private static final List<String> CLAIMS =
      List.of("table", "rows", "bytes", "md5", "sha1", "sha256", "sha512");
  private static final List<String> RUN_KEYS =
      List.of("run", "asOf", "supersedes", "reason", "parts", "totals");

  private FerryManifest() {}

  /**
   * Reads a manifest. {@code {"rows": N}} gives one entry with no name. For exact totals, read the
   * tree with {@code USE_BIG_DECIMAL_FOR_FLOATS}.
   */
  public static Manifest parse(JsonNode json) throws ManifestException {
    return parse(JsonObject.root(json));
  }

  static Manifest parse(JsonObject json) throws ManifestException {
    List<Entry> entries = new ArrayList<>();
    if (json.has("parts")) {
      refuseOtherKeys(json, RUN_KEYS, List.of());
      Set<String> names = new HashSet<>();
      for (JsonObject part : json.objects("parts")) {
        refuseOtherKeys(part, List.of("name", "totals"), CLAIMS);
        String name = name(part);
        if (!names.add(name)) {
          throw part.expected("name", "a name that no earlier part has");
        }
        entries.add(entry(name, part, totals(part)));
      }
      if (entries.size() > Limits.PARTS) {
        throw json.expected("parts", "at most " + Limits.PARTS + " parts");
      }
    } else {
      refuseOtherKeys(json, RUN_KEYS, CLAIMS);
      if (CLAIMS.stream().anyMatch(json::has)) {
        entries.add(entry(null, json, Map.of()));
      }
    }
    return new Manifest(List.copyOf(entries), List.of(), totals(json), about(json), List.of());
  }

  private static String name(JsonObject part) throws ManifestException {
    String name = part.requiredText("name");
    if (name.length() > Limits.NAME_LENGTH) {
      throw part.expected("name", "at most " + Limits.NAME_LENGTH + " characters");
    }
    return name;
  }

  private static Entry entry(@Nullable String name, JsonObject json, Map<String, BigDecimal> totals)
      throws ManifestException {
    List<Checksum> checksums = new ArrayList<>();
    for (Algorithm algorithm : Algorithm.values()) {
      String hex = json.text(algorithm.toString());
      if (hex != null) {
        checksums.add(Checksum.of(algorithm, hex, json.path() + algorithm));
      }
    }
    return new Entry(
        name,
        json.text("table"),
        json.count("rows"),
        false,
        json.count("bytes"),
        List.copyOf(checksums),
        totals);
  }

  private static Map<String, BigDecimal> totals(JsonObject owner) throws ManifestException {
    JsonObject json = owner.object("totals");
    if (json.keys().size() > Limits.COLUMNS) {
      throw owner.expected("totals", "at most " + Limits.COLUMNS + " fields");
    }
    Map<String, BigDecimal> totals = new LinkedHashMap<>();
    for (String field : json.keys()) {
      String total = json.node().get(field).asText();
      if (field.length() > Limits.NAME_LENGTH || !TOTAL.matcher(total).matches()) {
        throw json.expected(field, "a field's name and a number such as \"10432.50\"");
      }
      totals.put(field, new BigDecimal(total));
    }
    return Collections.unmodifiableMap(totals);
  }

  private static About about(JsonObject json) throws ManifestException {
    String reason = json.text("reason");
    return new About(
        runId(json, "run"),
        asOf(json),
        runId(json, "supersedes"),
        reason == null ? null : Diagnostic.cut(reason, Limits.REASON_LENGTH));
  }

  private static @Nullable String runId(JsonObject json, String key) throws ManifestException {
    JsonNode value = json.node().path(key);
    String id = value.isIntegralNumber() ? value.asText() : json.text(key);
    Optional<String> problem = Optional.ofNullable(id).flatMap(Attempt::problemWithId);
    if (problem.isPresent()) {
      throw json.expected(key, "a run ID, but this one " + problem.get());
    }
    return id;
  }

  private static @Nullable Instant asOf(JsonObject json) throws ManifestException {
    String text = json.text("asOf");
    if (text == null) {
      return null;
    }
    ManifestException refusal =
        json.expected("asOf", "a time with its offset, such as 2026-02-11T06:00:00Z");
    // A sign starts a year of more than four digits, which no later run could ever follow.
    if (text.startsWith("+") || text.startsWith("-")) {
      throw refusal;
    }
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException _) {
      throw refusal;
    }
  }

  private static void refuseOtherKeys(JsonObject json, List<String> own, List<String> claims)
      throws ManifestException {
    List<String> known = Stream.concat(own.stream(), claims.stream()).toList();
    for (String key : json.keys()) {
      if (!known.contains(key) && !key.startsWith("x-")) {
        throw json.expected(key, "one of the keys " + String.join(", ", known));
      }
    }
  }
}
