/** The one JSON configuration for everything that Ferry stores or sends. */
@NullMarked
package dev.ferry.json;

import org.jspecify.annotations.NullMarked;
