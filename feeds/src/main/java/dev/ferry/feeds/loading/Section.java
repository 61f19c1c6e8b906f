package dev.ferry.feeds.loading;

import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mapping with a fixed set of keys. A key whose value is blank counts as absent. */
final class Section {
  private final Setting whole;
  private final Map<String, Setting> settings;

  private Section(Setting whole, Map<String, Setting> settings) {
    this.whole = whole;
    this.settings = settings;
  }

  static Section of(Setting whole, List<String> keys) {
    Map<String, Setting> settings = new HashMap<>();
    for (Setting entry : whole.entries()) {
      if (!keys.contains(entry.key())) {
        // Between { and }, what follows a comma in an unquoted value reads as a key with no value.
        String advice = entry.isBlank() ? " (a value with a comma in it needs quotes)" : "";
        throw entry.error(
            "unknown key \"%s\" in %s%s; %s"
                .formatted(
                    entry.key(), whole.key(), advice, Suggestions.nearest(entry.key(), keys)));
      }
      if (!entry.isBlank()) {
        settings.put(entry.key(), entry);
      }
    }
    return new Section(whole, settings);
  }

  Optional<Setting> find(String key) {
    return Optional.ofNullable(settings.get(key));
  }

  boolean has(String key) {
    return find(key).isPresent();
  }

  Setting require(String key) {
    return find(key).orElseThrow(() -> error("\"" + key + "\" is missing in " + whole.key()));
  }

  @Nullable String text(String key) {
    return find(key).map(Setting::text).orElse(null);
  }

  boolean flag(String key, boolean otherwise) {
    return find(key).map(Setting::flag).orElse(otherwise);
  }

  /** Empty if the key is absent. */
  List<Setting> list(String key) {
    return find(key).map(Setting::list).orElse(List.of());
  }

  /** Empty if the key is absent. */
  List<Setting> entries(String key) {
    return find(key).map(Setting::entries).orElse(List.of());
  }

  /** The section under this key; an empty one if the key is absent. */
  Section section(String key, String... keys) {
    return find(key).map(found -> found.section(keys)).orElse(new Section(whole, Map.of()));
  }

  /** This section, with the keys that it lacks taken from another. */
  Section over(Section defaults) {
    Map<String, Setting> merged = new HashMap<>(defaults.settings);
    merged.putAll(settings);
    return new Section(whole, merged);
  }

  /** Refuses keys that make no sense here; the reason follows the key, as in "is for dates". */
  void refuse(String reason, String... keys) {
    for (String key : keys) {
      if (has(key)) {
        throw require(key).error("\"" + key + "\" " + reason);
      }
    }
  }

  /** An error at the line where the section starts. */
  FeedException error(String cause) {
    return whole.error(cause);
  }
}
