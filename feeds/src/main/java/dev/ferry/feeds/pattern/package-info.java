/** Patterns and globs that match in time linear in the text, whatever the user wrote. */
@NullMarked
package dev.ferry.feeds.pattern;

import org.jspecify.annotations.NullMarked;
