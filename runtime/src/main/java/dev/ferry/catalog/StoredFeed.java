package dev.ferry.catalog;

import java.util.Map;

/**
 * One feed version on the feeds topic, under the key {@code version/<hash>}. The key {@code
 * current/<name>} holds the hash of a feed's current version.
 *
 * @param schemaIds the registry's ID of each table's output schema, so publishing needs no registry
 */
record StoredFeed(int format, String name, String definition, Map<String, Integer> schemaIds) {
  static final int FORMAT = 1;
  static final String VERSION_KEY = "version/";
  static final String CURRENT_KEY = "current/";
}
