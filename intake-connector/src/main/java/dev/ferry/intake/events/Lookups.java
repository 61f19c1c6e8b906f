package dev.ferry.intake.events;

import static java.util.stream.Collectors.toMap;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.report.Code;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The feeds and schemas that one poll's events name. Asking is slow, so nothing is asked twice. */
final class Lookups {
  private final FeedVersions feeds;
  private final SchemaRegistry registry;
  private final Map<Integer, Optional<Schema>> schemasById = new HashMap<>();
  private @Nullable Map<String, Feed> feedsByName;
  private @Nullable RegistryException outage;

  Lookups(FeedVersions feeds, SchemaRegistry registry) {
    this.feeds = feeds;
    this.registry = registry;
  }

  Feed feed(String name) {
    if (feedsByName == null) {
      // Asking for one feed reads every deployment made before this poll, so the list is fresh.
      var _ = feeds.current(name);
      feedsByName = feeds.all().stream().collect(toMap(Feed::name, feed -> feed));
    }
    Feed feed = feedsByName.get(name);
    if (feed == null) {
      throw new BadEvent(
          Code.UNKNOWN_FEED,
          "no feed is called `" + name + "`; deploy it with `ferry apply` and send the run again");
    }
    return feed;
  }

  /** Throws {@link RegistryException} if the registry cannot say. */
  Schema schema(int id) {
    return schemasById
        .computeIfAbsent(id, this::fetch)
        .orElseThrow(() -> new BadEvent("the registry has no Avro schema with ID " + id));
  }

  private Optional<Schema> fetch(int id) {
    if (outage != null) {
      throw outage;
    }
    try {
      return registry.schema(id);
    } catch (RegistryException e) {
      outage = e;
      throw e;
    }
  }
}
