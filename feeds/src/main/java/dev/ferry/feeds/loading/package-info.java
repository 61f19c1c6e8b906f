/** Turns the text of a feed file into a checked feed, or an error that names the line. */
@NullMarked
package dev.ferry.feeds.loading;

import org.jspecify.annotations.NullMarked;
